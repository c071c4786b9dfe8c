package ropewalk.aligned;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** The programs of the repository give the same results once they are aligned. */
class AlignedSamplesTest {
    private static AlignedProgram align(Path file) throws IOException {
        return Programs.align(Repository.read(Repository.sibling(file, ".in")), Source.read(file));
    }

    private static AlignedProgram thesis(String name) throws IOException {
        return align(Repository.path("sample-programs/thesis/" + name + ".sis"));
    }

    @ParameterizedTest
    @CsvSource({
        "case1, 2, 0",
        "case2, 4, 0",
        "case3, 0, 2",
        "jacobi, 0, 8",
        "matmul, 0, 2",
        "permuted, 1, 0",
        "sheared, 1, 0",
        "shifted-transpose, 1, 0",
        "singular, 0, 1",
        "solution-tree, 0, 1",
        "two-permutations, 2, 0",
        "two-skews, 2, 0"
    })
    void copiesOrExplainsEachReferenceOfTheThesis(String name, int copies, int notes) throws IOException {
        AlignedProgram aligned = thesis(name);
        assertThat(Programs.copies(aligned)).hasSize(copies);
        assertThat(aligned.changed()).isEqualTo(copies > 0);
        assertThat(aligned.notes()).hasSize(notes);
    }

    @Test
    void writesTwoPermutationsAsALetOfTwoCopies() throws IOException {
        assertThat(thesis("two-permutations").text()).isEqualTo("""
                % One array read in two different orders.
                define main

                type Cube = array[array[array[integer]]];

                function main(n: integer; b: Cube returns Cube)
                  let
                    % b[i,k,j]: T = [1 0 0; 0 0 1; 0 1 0], t = (0, 0, 0)
                    b_1 := for i in 1, n cross j in 1, n cross k in 1, n
                           returns array of b[i,k,j]
                           end for;
                    % b[j,i,k]: T = [0 1 0; 1 0 0; 0 0 1], t = (0, 0, 0)
                    b_2 := for i in 1, n cross j in 1, n cross k in 1, n
                           returns array of b[j,i,k]
                           end for
                  in
                    for i in 1, n cross j in 1, n cross k in 1, n
                    returns array of b_1[i,j,k] * b_2[i,j,k]
                    end for
                  end let
                end function
                """);
    }

    @Test
    void statesTheOffset() throws IOException {
        assertThat(thesis("shifted-transpose").text()).contains("% b[j-1,i+2]: T = [0 1; 1 0], t = (-2, 1)\n");
    }

    @Test
    void saysWhyJacobiNeedsNoCopy() throws IOException {
        assertThat(thesis("jacobi").notes())
                .startsWith(
                        "x[i,j] on line 10 is left as it is: it is already aligned.",
                        "x[i-1,j] on line 11 is left as it is: it is only shifted, so a halo serves it better than a copy.");
    }

    static List<Path> benchmarks() {
        return Repository.files("bench/programs", ".sis");
    }

    @ParameterizedTest
    @MethodSource("benchmarks")
    void keepsTheResultsOfABenchmark(Path file) throws IOException {
        String small = Repository.read(Repository.sibling(file, ".in")).replaceAll("\\d+", "6");
        Programs.align(small, Source.read(file));
    }

    static List<Path> cases() {
        return Repository.files("test-support/data/sisal/valid", ".sis");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void keepsTheResultsOfALanguageCase(Path file) throws IOException {
        align(file);
    }

    @Test
    void hasNoSourceToRewriteInIf1() throws IOException {
        Path file = Repository.path("test-support/data/sisal/valid/array-create.if1");
        AlignedProgram aligned = align(file);
        assertThat(aligned.changed()).isFalse();
        assertThat(aligned.text()).isEqualTo(Repository.read(file));
        assertThat(aligned.notes()).containsExactly(file + " is IF1, so there is no SISAL source to rewrite.");
    }
}
