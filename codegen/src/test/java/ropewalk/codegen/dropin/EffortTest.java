package ropewalk.codegen.dropin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.codegen.scop.Effort;
import ropewalk.schedule.Strategy;
import ropewalk.sets.Allowance;

class EffortTest {
    @Test
    void loopsThatWouldSplitIntoTooManyCasesKeepTheirGuardsAndStayParallel(@TempDir Path folder) throws IOException {
        String text = """
                void kernel(int n, double o[30][n][n][n]) {
                  for (int i = 0; i < n; i++)
                    for (int j = i / 3; j < n; j++)
                      for (int k = j / 3; k < n; k++) {
                """ + IntStream.range(0, 30).mapToObj(EffortTest::guarded).collect(Collectors.joining()) + "}}\n";
        String dropIn = Kernels.openMp(text, Kernels.wishing(Strategy.ORIGINAL));
        assertThat(dropIn).contains("// Its guards stay inside its loops", "#pragma omp parallel for");
        Kernels.assertAgree(folder, text, Map.of(dropIn, List.of("-fopenmp")));
    }

    private static String guarded(int s) {
        char one = "ijk".charAt(s % 3);
        char other = "ijk".charAt((s + 1) % 3);
        List<Integer> primes = List.of(2, 3, 5, 7, 11);
        return "if ((" + one + " + " + (s % 4 + 1) + " * " + other + ") % " + primes.get(s % 5) + " != " + s % 2
                + " && k / " + primes.get((s + 1) % 5) + " < " + one + " - " + s + ") o[" + s + "][i][j][k] = 1;\n";
    }

    @Test
    void aRegionIsLeftOnceBothTriesHaveRunOut() {
        List<Boolean> tries = new ArrayList<>();
        Optional<String> obstacle = Effort.obstacleTo(false, effort -> {
            tries.add(effort.plain());
            Allowance.charge(Allowance.STAGE + 1);
            return Optional.empty();
        });
        assertThat(tries).containsExactly(false, true);
        assertThat(obstacle).contains(Effort.EXCEEDED);
    }
}
