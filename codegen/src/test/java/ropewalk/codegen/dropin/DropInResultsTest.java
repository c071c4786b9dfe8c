package ropewalk.codegen.dropin;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.c.CText;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.OriginalOrder;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Scop;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;
import ropewalk.testing.RandomNest;
import ropewalk.testing.Repository;

/** Drop-ins against gcc on the original. */
class DropInResultsTest {
    private static final int NESTS = Integer.getInteger("ropewalk.dropin.nests", 12);
    private static final int FIRST_SEED = Integer.getInteger("ropewalk.dropin.seed", 0);
    private static final List<String> OPENMP = List.of("-fopenmp");

    @TempDir
    Path folder;

    @Test
    void theSampleLoopsKeepTheirResultsInEveryForm() throws IOException {
        String original = Repository.files("test-support/data/loops", ".c").stream()
                .map(file -> Repository.read(file)
                        .replace("kernel(", Repository.stem(file).replace('-', '_') + "("))
                .collect(Collectors.joining("\n"));
        CText file = Kernels.read(original);
        List<Scheduled> chosen = Kernels.scheduled(file, Kernels.wishing(Strategy.AUTO));
        String accelerated = DropIn.OPENACC.of(file, chosen, false).text();
        assertTrue(accelerated.contains("#pragma acc parallel loop"));
        Kernels.assertAgree(
                folder,
                original,
                Map.of(
                        DropIn.OPENMP.of(file, chosen, false).text(),
                        List.of("-fopenmp", "-O1"),
                        DropIn.OPENMP.of(file, chosen, true).text(),
                        List.of(),
                        accelerated,
                        List.of("-fopenacc", "-foffload=disable"),
                        Kernels.openMp(original, Kernels.wishing(Strategy.TILES, 3, 4, 2)),
                        OPENMP));
    }

    @Test
    void randomNestsKeepTheirResults() throws IOException {
        StringBuilder original = new StringBuilder();
        for (int seed = FIRST_SEED; seed < FIRST_SEED + NESTS; seed++) {
            String nest = seed % 3 == 0 ? RandomNest.irregular(seed) : RandomNest.affine(seed);
            original.append(nest.replace("kernel(", "seed" + seed + "("));
        }
        List<Function<Scop, Scheduled>> schedulers = List.of(
                Kernels.wishing(Strategy.AUTO),
                Kernels.wishing(Strategy.TILES, 3, 2, 4),
                Kernels.wishing(Strategy.AFFINE),
                Kernels.wishing(Strategy.ORIGINAL),
                Kernels.wishing(Strategy.SLICES));
        String translated = Kernels.openMp(original.toString(), scop -> {
            int seed = Integer.parseInt(scop.procedure().name().substring("seed".length()));
            return schedulers.get(seed % schedulers.size()).apply(scop);
        });
        // The nests themselves have variables that they do not use.
        Kernels.assertAgree(
                folder,
                original.toString(),
                Map.of(translated, List.of("-fopenmp", "-Wno-unused", "-Wno-tautological-compare")));
    }

    @Test
    void privateCopiesReductionsAndOddTypesKeepTheirResults() throws IOException {
        String original = Repository.read(Repository.path("test-support/data/dropin/ordinary.c"));
        String asWritten = Kernels.openMp(original, Kernels.wishing(Strategy.ORIGINAL));
        for (String expected : List.of("reduction(+: ", "reduction(max: ", "rw_allocate(", "#pragma omp single")) {
            assertTrue(asWritten.contains(expected), expected);
        }
        CText file = Kernels.read(original);
        List<Scheduled> chosen = Kernels.scheduled(file, Kernels.wishing(Strategy.AUTO));
        Kernels.assertAgree(
                folder,
                original,
                Map.of(
                        asWritten,
                        List.of("-fopenmp", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover"),
                        DropIn.OPENMP.of(file, chosen, false).text(),
                        OPENMP,
                        DropIn.OPENACC.of(file, chosen, false).text(),
                        List.of("-fopenacc", "-foffload=disable")));
    }

    @Test
    void aForestIsWalkedParentsFirst() throws IOException {
        String original = """
                void forest(int n, double a[3 * n + 9]) {
                    for (int i = 2; i <= n; i++)
                        a[i] += 0.5 * a[i / 2];
                }
                """;
        List<Schedule> walks = new ArrayList<>();
        String translated = Kernels.openMp(original, scop -> {
            walks.add(new Schedule.Walk(
                    IntegerSet.parse("[n] -> { [i] : 2 <= i <= 3 and i <= n }"),
                    Relation.parse("[n] -> { [i] -> [j] : i >= 2 and 2i <= j <= 2i + 1 and j <= n }"),
                    OriginalOrder.of(scop)));
            return new Scheduled(Strategy.SLICES, "slices", scop, walks.get(0), List.of(), List.of());
        });
        assertEquals(1, walks.size());
        assertTrue(translated.contains("#pragma omp parallel for"), translated);
        Kernels.assertAgree(folder, original, Map.of(translated, OPENMP));
    }
}
