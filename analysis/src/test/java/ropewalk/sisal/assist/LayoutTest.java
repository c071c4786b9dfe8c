package ropewalk.sisal.assist;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.source.Edit;
import ropewalk.source.Source;
import ropewalk.source.Span;

class LayoutTest {
    private static final String TIDY = """
            define main

            forward function f(a: integer returns real)
            function main(n: integer;
                          m: integer returns integer, real)
              % A comment with an if in it.
              let a := 1;
                  b :=
                    2
              in
                for initial
                  u := for i in 1, n
                       returns value of sum i
                       end for
                while u < n repeat
                  u := if a > b then 1
                       else
                         2
                       end if
                returns value of u
                        value of 1.0
                end for
              end let
            end function
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            ‸(a[1] + (b))                                    # ( )
            (a[1]‸ + (b))                                    # [ ]
            i‸f a then if b then 1 else 2 end if else 3 end if # if then else end if
            let a := for i in b returns x end for in 1 end l‸et # let in end let
            ‸if "end if" then ( 1 else 2 end if              # if then end if
            """)
    void matchesBracketsAndBlocks(String text, String expected) {
        Marked marked = Marked.of(text);
        assertThat(new Blocks(marked.source())
                        .matchAt(marked.caret()).stream().map(Span::text).collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void thePartnerOfAnEndIsItsOwnOpener() {
        Blocks blocks = new Blocks(new Source("", TIDY));
        assertThat(blocks.partnerAt(TIDY.lastIndexOf("end for")).map(Span::line))
                .contains(11);
        assertThat(blocks.partnerAt(TIDY.indexOf("function main")).map(Span::line))
                .contains(24);
        assertThat(blocks.partnerAt(TIDY.indexOf("function f"))).isEmpty();
    }

    @Test
    void reindentingRestoresTheLayout() {
        String flat = TIDY.replaceAll("(?m)^ +", "");
        assertThat(Edit.apply(flat, Indentation.reindent(flat, 0, flat.length())))
                .isEqualTo(TIDY);
        assertThat(Indentation.reindent(TIDY, 0, TIDY.length())).isEmpty();
    }

    @Test
    void aNewLineIsIndentedInTheFilesOwnWay() {
        assertThat(Indentation.newLine("  if a then  1", 12, 12)).isEqualTo(new Edit(11, 13, "\n    "));
        assertThat(Indentation.newLine("x\n\tlet", 6, 6).text()).isEqualTo("\n\t\t");
        assertThat(Indentation.newLine("", 0, 0).text()).isEqualTo("\n");
    }

    @Test
    void onlyAClosingOrDividingLineSettles() {
        assertThat(Indentation.settle(" let\n   in", 10)).containsExactly(new Edit(5, 8, " "));
        assertThat(Indentation.settle(" let\n      a", 12)).isEmpty();
    }

    @Test
    void linesMoveInAndOut() {
        String text = "a\n\n b\nc";
        assertThat(Edit.apply(text, Indentation.indent(text, 0, 6))).isEqualTo("  a\n\n   b\nc");
        assertThat(Edit.apply(text, Indentation.outdent(text, 0, 7))).isEqualTo("a\n\nb\nc");
    }

    @Test
    void togglingCommentsTwiceChangesNothing() {
        String text = "  a\n\n    % b\nc";
        String commented = Edit.apply(text, Comments.toggle(text, 1, 13));
        assertThat(commented).isEqualTo("  % a\n\n  %   % b\nc");
        assertThat(Edit.apply(commented, Comments.toggle(commented, 0, 17))).isEqualTo(text);
    }
}
