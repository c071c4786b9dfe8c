package ropewalk.sisal.assist;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.if1.text.If1Writer;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.sisal.translate.Symbol;
import ropewalk.source.Edit;
import ropewalk.source.Source;
import ropewalk.source.Span;

class RenamingTest {
    private static final Source LIBRARY = new Source(
            "b.sis", "define F, g function f(returns real) 1.0 end function function g(returns real) f() end function");
    private static final String CLIENT =
            "define main global f(returns real) function main(returns real) ‸f() end function";

    /** Each # is a place that must change. The second column is what stands there before. */
    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            for initial # := 1 while # < n repeat # := old # + 1 returns value of # end for ! u
            let #: integer; # := n in let u := 2 in u end let + # end let                  ! u
            tagcase # := s tag side: # otherwise: 0 end tagcase                            ! u
            for x in v at # returns value of sum # + p.x end for                           ! i
            let # := 1 in twice(#) end let                                                 ! twice
            """)
    void renamesEveryUseAndNoOther(String body, String name) {
        assertRenames(Marked.inMain(body + " end function").text(), name);
    }

    @Test
    void renamesAFunctionInTheDefineListPragmaAndForwardDeclaration() {
        assertRenames("""
                define # %$entry=#
                forward function #(n: integer returns integer)
                function g(n: integer returns integer) #(n) end function % odd
                function #(odd: integer returns integer) g(odd) end function
                """, "odd");
    }

    @Test
    void renamesAFieldInEquivalentRecordsOnly() {
        assertRenames("""
                define f
                type P = record[#: integer]; type Q = record[x: real]
                function f(q: Q; p: P returns P, P, real) record[#: p.#], record P[#: 1] replace [#: 2], q.x end function
                """, "x");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            let ‸a := 1 in a + n end let       ! N     ! 'n' on line 6 would then mean the 'N' of line 6
            let a := 1 in a + ‸n end let       ! a     ! 'n' on line 6 would then mean the 'a' of line 6
            let ‸a := 1; b := 2 in a end let   ! B     ! it would clash on line 6: 'b' is defined twice; a name keeps its one value, so choose another
            ‸twice(abs(n))                     ! abs   ! 'abs' on line 6 would then mean the 'abs' of line 4
            p.‸x                               ! y     ! it would clash on line 2: there is already a field named 'y'
            ‸abs(n)                            ! size  ! 'abs' is built in
            ‸n                                 ! Sum   ! 'Sum' is a reserved word
            ‸n                                 ! 2n    ! a name is a letter followed by letters, digits and underscores
            ‸n +                               ! m     ! first mend the error on line 6 of a.sis
            1 ‸+ 2                             ! m     ! there is no name here to rename
            """)
    void refusesWithTheReason(String body, String name, String reason) {
        assertThat(rename(Marked.inMain(body + " end function"), name)).isEqualTo(new Renaming.Refused(reason));
    }

    @Test
    void followsAGlobalFunctionIntoOtherFiles() {
        Renaming.Renamed renamed = (Renaming.Renamed) rename(Marked.of(CLIENT), "one", LIBRARY);
        assertThat(renamed.edits().entrySet())
                .extracting(file -> Edit.apply(file.getKey().text(), file.getValue()))
                .containsExactly(
                        "define main global one(returns real) function main(returns real) one() end function",
                        "define one, g function one(returns real) 1.0 end function function g(returns real) one() end function");
        assertThat(rename(Marked.of(CLIENT), "G", LIBRARY))
                .isEqualTo(new Renaming.Refused("b.sis already has a function named 'G'"));
        assertThat(rename(Marked.of(CLIENT), "one"))
                .isEqualTo(new Renaming.Refused("'f' is defined outside the program's files"));
    }

    @Test
    void aRenamedProgramHasTheSameGraphs() throws IOException {
        Random random = new Random(3);
        int renamed = 0;
        for (Source source : Marked.programs()) {
            SisalFile file = SisalFile.of(source);
            Span name = file.names().get(random.nextInt(file.names().size()));
            Symbol symbol = file.symbolAt(name.start()).orElseThrow();
            if (symbol.kind() != Symbol.Kind.BUILT_IN && !file.isImported(symbol)) {
                Renaming.Renamed outcome = (Renaming.Renamed) Renaming.of(source, name.start(), "fresh_9", List.of());
                String text =
                        Edit.apply(source.text(), requireNonNull(outcome.edits().get(source)));
                assertThat(graphs(text).replace("fresh_9", name.text()))
                        .as(name.position())
                        .isEqualToIgnoringCase(graphs(source.text()));
                renamed++;
            }
        }
        assertThat(renamed).isGreaterThan(15);
    }

    private static String graphs(String text) {
        return If1Writer.write(SisalFrontEnd.compile(new Source("a.sis", text)));
    }

    /** From each of its places, with the last of them in capitals. */
    private static void assertRenames(String template, String name) {
        int last = template.lastIndexOf('#');
        String text = template.substring(0, last).replace("#", name)
                + name.toUpperCase(Locale.ROOT)
                + template.substring(last + 1);
        for (int at = template.indexOf('#'); at >= 0; at = template.indexOf('#', at + 1)) {
            if (template.charAt(at - 1) != '=') {
                Renaming.Outcome outcome = rename(
                        new Marked(
                                text,
                                template.substring(0, at).replace("#", name).length()),
                        "other");
                assertThat(outcome).isInstanceOf(Renaming.Renamed.class);
                assertThat(((Renaming.Renamed) outcome).edits().values())
                        .extracting(edits -> Edit.apply(text, edits))
                        .containsExactly(template.replace("#", "other"));
            }
        }
    }

    private static Renaming.Outcome rename(Marked marked, String name, Source... others) {
        return Renaming.of(marked.source(), marked.caret(), name, List.of(others));
    }
}
