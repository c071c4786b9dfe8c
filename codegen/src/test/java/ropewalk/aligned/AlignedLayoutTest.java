package ropewalk.aligned;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import ropewalk.source.Source;

/** The user's own text survives, and new text looks like it. */
class AlignedLayoutTest {
    private static final String INPUT = "3 " + Programs.array(2, 1, 3);
    private static final String HEAD = """
            define main   % café \uD83E\uDDF6
            type Grid = array[array[integer]];
            function main(n: integer; b: Grid returns Grid)
            """;
    private static final String GUARDED = HEAD + """
              let r := for i in 1, n cross j in 1, n  % each cell
                         k := j - 1;

                         w := 2
                       returns array of if k > 0 then w * b[k, i] else 7 end if
                       end for  % done
              in r end let
            end function""";

    private static String aligned(String text) {
        return Programs.align(INPUT, new Source("case.sis", text)).text();
    }

    @Test
    void keepsCommentsAndRepeatsOnlyWhatTheReferenceNeeds() {
        assertThat(aligned(GUARDED)).isEqualTo(HEAD + """
                  let r := let
                             % b[k, i]: T = [0 1; 1 0], t = (0, 1)
                             b_1 := for i in 1, n cross j in 1, n
                                    returns array of
                                      let k := j - 1
                                      in
                                        if k > 0 then b[k, i]
                                        else 0
                                        end if
                                      end let
                                    end for
                           in
                             for i in 1, n cross j in 1, n  % each cell
                               k := j - 1;

                               w := 2
                             returns array of if k > 0 then w * b_1[i, j] else 7 end if
                             end for
                           end let  % done
                  in r end let
                end function""");
    }

    @Test
    void keepsLineEndsAndAByteOrderMark() {
        assertThat(aligned("\uFEFF" + GUARDED.replace("\n", "\r\n")))
                .isEqualTo("\uFEFF" + aligned(GUARDED).replace("\n", "\r\n"));
    }

    @Test
    void followsCapitalsAndTabs() {
        assertThat(aligned(HEAD + """
                \tFOR I IN 1, N CROSS J IN 1, N
                \tRETURNS ARRAY OF B[J, % across
                \t\tI]
                \tEND FOR
                END FUNCTION
                """)).isEqualTo(HEAD + """
                \tLET
                \t  % B[J, I]: T = [0 1; 1 0], t = (0, 0)
                \t  B_1 := FOR I IN 1, N CROSS J IN 1, N
                \t         RETURNS ARRAY OF B[J, I]
                \t         END FOR
                \tIN
                \t  FOR I IN 1, N CROSS J IN 1, N
                \t  RETURNS ARRAY OF B_1[I, J]
                \t  END FOR
                \tEND LET
                END FUNCTION
                """);
    }

    @Test
    void showsTheFirstFileThatChanges() {
        Source main = new Source("main.sis", """
                define main
                type Grid = array[array[integer]];
                global turn(n: integer; x: Grid returns Grid)
                function main(n: integer; b: Grid returns Grid) turn(n, b) end function
                """);
        Source library = new Source("turn.sis", """
                define turn
                type Grid = array[array[integer]];
                function turn(n: integer; x: Grid returns Grid)
                  for i in 1, n cross j in 1, n returns array of x[j,i] - x[j,j] end for
                end function
                """);
        AlignedProgram aligned = Programs.align(INPUT, main, library);
        assertThat(aligned.files()).map(AlignedProgram.File::text).containsExactly(main.text(), aligned.text());
        assertThat(aligned.text()).contains("x_1[i,j] - x[j,j]");
        assertThat(aligned.notes()).singleElement().asString().startsWith("x[j,j] on line 4 of turn.sis is left");
    }
}
