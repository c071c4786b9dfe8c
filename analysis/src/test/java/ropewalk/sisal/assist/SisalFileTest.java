package ropewalk.sisal.assist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.antlr.v4.runtime.Token;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.sisal.syntax.Lexing;
import ropewalk.sisal.syntax.Mender;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.source.Edit;
import ropewalk.source.Source;
import ropewalk.source.Span;

class SisalFileTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            ‸N end function                         # n: integer                           # parameter, line 5
            p.y‸ end function                       # y: integer                           # field, line 2
            tw‸ice(                                 # twice(k: integer returns integer)    # function, line 4
            let q‸ := p in                          # q: Point                             # value, line 6
            error[Po‸int]                           # Point = record[x: integer; y: integer] # type, line 2
            is si‸de(s)                             # side: integer                        # tag, line 3
            fl‸oor(v[1])                            # floor(real returns integer)          # floor(x): x rounded down to an integer
            let a := + ; b := v[1] in b‸ + end let  # b: real                              # value, line 6
            """)
    void hoverGivesTheTypeEvenBesideErrors(String rest, String declaration, String remark) {
        Marked marked = Marked.inMain(rest);
        SisalFile.Hover hover =
                SisalFile.of(marked.source()).hover(marked.caret()).orElseThrow();
        assertThat(List.of(hover.declaration(), hover.remark())).containsExactly(declaration, remark);
    }

    @Test
    void aLoopValueIsDefinedAfterRepeatAndItsOldValueAfterInitial() {
        Marked marked = Marked.inMain(
                "for initial u := 1\nrepeat u := old u; w := u until w > 1 returns value of u end for end function");
        SisalFile file = SisalFile.of(marked.source());
        assertThat(file.definition(marked.text().indexOf("u; w"), List.of()).map(Span::line))
                .contains(6);
        assertThat(file.definition(marked.text().indexOf("u until"), List.of()).map(Span::line))
                .contains(7);
        assertThat(file.occurrences(marked.text().indexOf("u until"))).hasSize(5);
    }

    @Test
    void aGlobalFunctionIsDefinedInAnotherFile() {
        Marked marked = Marked.of("define main global f(returns real) function main(returns real) ‸f() end function");
        SisalFile other = SisalFile.of(new Source("b.sis", "define F\nfunction F(returns real) 1.0 end function"));
        SisalFile file = SisalFile.of(marked.source());
        assertThat(file.definition(marked.caret(), List.of(other)).map(Span::position))
                .contains("b.sis:2:10");
        assertThat(file.definition(marked.caret(), List.of()).map(Span::position))
                .contains("a.sis:1:20");
    }

    @Test
    void theOutlineSurvivesABrokenFunction() {
        List<SisalFile.Part> outline = SisalFile.of(new Source("a.sis", """
                define main
                type Row = array[real]
                function broken(n: integer returns integer)
                  function inner(returns real) 1.0 end function
                  if n > (1 then let a := in
                end function
                function main(returns real) 2.0 end function
                """)).outline();
        assertThat(outline)
                .extracting(SisalFile.Part::summary)
                .containsExactly("Row = array[real]", "broken(n: integer returns integer)", "main(returns real)");
        assertThat(outline.get(1).parts())
                .extracting(part -> part.name().text())
                .containsExactly("inner");
    }

    @Test
    void everyNameOfACorrectProgramIsUnderstood() throws IOException {
        for (Source source : Marked.programs()) {
            assertThat(SisalFile.of(source).names())
                    .extracting(Span::start)
                    .as(source.name())
                    .isEqualTo(Lexing.code(source.text()).stream()
                            .filter(token -> token.getType() == SisalLexer.NAME)
                            .map(Token::getStartIndex)
                            .toList());
        }
    }

    @Test
    void aProgramWithAPieceMissingStillHasATree() throws IOException {
        Random random = new Random(2);
        for (Source source : Marked.programs()) {
            for (int i = 0; i < 4; i++) {
                int start = random.nextInt(source.text().length());
                int end = Math.min(source.text().length(), start + random.nextInt(40));
                Source cut = new Source(source.name(), Edit.apply(source.text(), List.of(new Edit(start, end, ""))));
                assertThat(Mender.parse(cut)).as(cut.text()).isPresent();
                SisalFile file = SisalFile.of(cut);
                assertThat(file.names())
                        .as(cut.text())
                        .allMatch(name -> file.hover(name.start()).isPresent());
            }
        }
    }

    @Test
    void textThatIsNestedTooDeeplyHasAnEmptyOutline() {
        assertThat(SisalFile.of(Marked.inMain("(".repeat(500)).source()).outline())
                .isEmpty();
    }
}
