package ropewalk.closure;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.closure.Regions.tile;
import static ropewalk.closure.Regions.valid;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.c.CReader;
import ropewalk.c.Preprocessing;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.scop.Scops;
import ropewalk.source.Source;
import ropewalk.testing.RandomNest;
import ropewalk.testing.Repository;

/** Whatever a method gives, the checker must accept. */
class ClosureSchedulesTest {
    private static final int NESTS = Integer.getInteger("ropewalk.closure.nests", 24);

    /** Larger nests take seconds each, mostly to run out of budget. */
    private static final int MOST_INSTRUCTIONS = Integer.getInteger("ropewalk.closure.instructions", 3);

    static Stream<Path> programs() {
        return Stream.of("sample-programs/recurrences", "test-support/data/loops")
                .flatMap(folder -> Repository.files(folder, ".c").stream());
    }

    private static List<Attempt> attempts(Dependences dependences, Wishes tiled) {
        return List.of(
                ClosureSchedules.slices(dependences, Wishes.NONE),
                ClosureSchedules.free(dependences, Wishes.NONE),
                ClosureSchedules.correctedTiles(dependences, tiled));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void everyProgramIsTiledAndEveryScheduleIsValid(Path file) {
        for (Scop scop : Scops.of(CReader.read(Regions.source(file), Preprocessing.NONE))) {
            List<Attempt> attempts = attempts(Dependences.of(scop), tile(2, 3));
            assertThat(attempts.get(2)).isInstanceOf(Attempt.Scheduled.class);
            attempts.stream().filter(Attempt.Scheduled.class::isInstance).forEach(Regions::valid);
        }
    }

    @Test
    void randomNestsGetValidSchedules() {
        Set<Strategy> succeeded = new HashSet<>();
        for (int seed = 0; seed < NESTS; seed++) {
            String text = seed % 4 == 3 ? RandomNest.irregular(seed) : RandomNest.affine(seed);
            Dependences dependences = Regions.of(new Source("nest.c", text));
            if (dependences.scop().instructions().size() > MOST_INSTRUCTIONS) {
                continue;
            }
            Random random = new Random(seed * 7919L);
            List<String> order = new ArrayList<>(dependences.scop().loops().stream()
                    .map(ScopLoop::name)
                    .distinct()
                    .toList());
            Collections.shuffle(order, random);
            Wishes wishes = new Wishes(
                    Strategy.TILES,
                    random.ints(1 + random.nextInt(3), 1, 5).boxed().toList(),
                    seed % 2 == 0 ? order : List.of(),
                    seed % 3 == 0);
            try {
                for (Attempt attempt : attempts(dependences, wishes)) {
                    if (attempt instanceof Attempt.Scheduled) {
                        succeeded.add(attempt.strategy());
                        assertAsPromised(dependences, valid(attempt, wishes.regroup()));
                    }
                }
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ", " + wishes + "\n" + text, failure);
            }
        }
        assertThat(succeeded).containsExactlyInAnyOrder(Strategy.SLICES, Strategy.FREE, Strategy.TILES);
    }

    private static void assertAsPromised(Dependences dependences, Attempt.Scheduled scheduled) {
        if (scheduled.strategy() == Strategy.SLICES) {
            Slices.of(dependences)
                    .filter(Slices::exact)
                    .ifPresent(slices -> SlicesTest.assertComponents(dependences, scheduled.tree(), slices, 5));
        } else if (scheduled.strategy() == Strategy.FREE
                && scheduled.tree() instanceof Schedule.Loop loop
                && loop.role() == Schedule.Role.TIME_STEP) {
            Enumerated instances = new Enumerated(dependences, 5);
            assertThat(instances.counters(loop, 1)).isEqualTo(instances.longestDistances());
        }
    }
}
