package ropewalk.sisal.assist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.sisal.translate.Symbol;
import ropewalk.source.Source;
import ropewalk.source.Span;

class CompletionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            let total := 1.0 in to‸                                       # total real
            let total := 1.0; tot := to‸; top := 2 in 1 end let end function # total real
            for element in v at e1 returns value of sum e‸                # e1 integer, element real, exp, error, stream_empty
            p.‸                                                           # x integer, y integer
            twice(p.‸ end function                                        # x integer, y integer
            p replace [‸                                                  # x integer, y integer
            record Point [‸                                               # x integer, y integer
            tagcase s tag ‸                                               # none null, side integer
            tagcase w1 := s tag side: w1‸                                 # w1 integer
            union Shape [si‸                                              # side integer
            tw‸                                                           # twice (k: integer returns integer)
            limh‸                                                         # array_limh
            let q: R‸                                                     # Row array[real], real, record, double_real
            for initial u1 := 1.0 while true repeat u1 := u1‸             # old u1 real
            for initial u1 := 1.0; c := 1 while true repeat u1 := old ‸   # u1 real
            if n > 1 th‸                                                  # then
            if n > 1 then 1 else 2 end ‸                                  # if
            for i in 1, n re‸                                             # replace, returns
            let a1 := (1 + ; a2 := 2.0 a3 := true in a3‸                  # a3 boolean
            let a1 := nothing in a1‸                                      # a1
            let n := 2.0 in n‸                                            # n real, nil
            """)
    void proposesWhatFitsInAnUnfinishedFile(String rest, String expected) {
        assertThat(String.join(", ", proposals(Marked.inMain(rest)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"% tw‸", "\"tw‸", "\"tw‸\"", "1.‸", "1e‸", "let tw‸", "let q9 := 1 in 2 end let + q‸"})
    void proposesNothingInProseNumbersNewNamesOrOutOfScope(String rest) {
        assertThat(proposals(Marked.inMain(rest))).isEmpty();
    }

    @Test
    void knowsTheDefineListAndTheEmptyFile() {
        assertThat(proposals(Marked.of("‸"))).containsExactly("define");
        assertThat(proposals(Marked.of("define m‸ function main(returns real) 1.0 end function")))
                .containsExactly("main (returns real)");
    }

    @Test
    void proposesTheNameThatWasWrittenWhereverAProgramIsCutOff() throws IOException {
        Random random = new Random(1);
        int tried = 0;
        for (Source source : Marked.programs()) {
            SisalFile file = SisalFile.of(source);
            List<Span> uses = file.names().stream()
                    .filter(name -> file.symbolAt(name.start())
                            .filter(symbol -> symbol.kind() == Symbol.Kind.PARAMETER
                                    && !symbol.span().equals(name))
                            .isPresent())
                    .toList();
            for (int i = 0; i < Math.min(3, uses.size()); i++, tried++) {
                Span use = uses.get(random.nextInt(uses.size()));
                assertThat(Completion.at(source.text().substring(0, use.start()), use.start())
                                .proposals())
                        .as(use.position())
                        .anyMatch(proposal -> proposal.text().equalsIgnoreCase(use.text()));
            }
        }
        assertThat(tried).isGreaterThan(50);
    }

    private static List<String> proposals(Marked marked) {
        Completion completion = Completion.at(marked.text(), marked.caret());
        return completion.matching(marked.text().substring(completion.start(), marked.caret())).stream()
                .map(proposal ->
                        proposal.detail().equals("keyword") || proposal.detail().contains("): ")
                                ? proposal.text()
                                : (proposal.text() + " " + proposal.detail()).strip())
                .toList();
    }
}
