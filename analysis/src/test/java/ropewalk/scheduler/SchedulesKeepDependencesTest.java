package ropewalk.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.affine.Extents;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Instruction;
import ropewalk.scop.ScopLoop;
import ropewalk.testing.RandomNest;
import ropewalk.testing.Repository;

/** Holds every affine method to the checker, with tiles so small that the checker's sizes span several. */
class SchedulesKeepDependencesTest {
    private static final long ROUNDS = Long.getLong("ropewalk.schedules.rounds", 1);

    static Stream<String> files() {
        return Repository.files("test-support/data/loops", "").stream()
                .map(Path::getFileName)
                .map(Path::toString);
    }

    static LongStream seeds() {
        return LongStream.range(0, 40 * ROUNDS);
    }

    @ParameterizedTest
    @MethodSource("files")
    void onTheWorkedLoops(String name) {
        assertThat(Regions.ofFile(name)).isNotEmpty().allSatisfy(SchedulesKeepDependencesTest::checkAll);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void onRandomNests(long seed) {
        String text = seed % 4 == 3 ? RandomNest.irregular(seed) : RandomNest.affine(seed);
        assertThat(Regions.of("random.c", text)).as(text).allSatisfy(SchedulesKeepDependencesTest::checkAll);
    }

    private static void checkAll(Dependences region) {
        int depth = region.scop().instructions().stream()
                .mapToInt(Instruction::depth)
                .max()
                .orElse(0);
        List<Integer> sizes = Stream.of(3, 2, 5, 1, 2, 2).limit(depth).toList();
        List<String> backwards = region.scop().loops().stream()
                .sorted(Comparator.comparing(loop -> -loop.depth()))
                .map(ScopLoop::name)
                .distinct()
                .toList();
        Extents extents = Extents.of(region.scop(), Map.of());
        Candidates free = new Candidates(region, Wishes.NONE, extents);
        Candidates small = new Candidates(region, new Wishes(Strategy.TILES, sizes, List.of(), false), extents);
        Candidates ordered = new Candidates(region, new Wishes(Strategy.TILES, sizes, backwards, false), extents);
        Stream.<List<Attempt>>of(
                        small.affine(Strategy.ORIGINAL),
                        small.affine(Strategy.AFFINE),
                        small.affine(Strategy.TILES),
                        free.affine(Strategy.TILES),
                        ordered.affine(Strategy.TILES),
                        List.of(
                                small.asWritten().tiles(false),
                                small.asWritten().decomposed(List.of(0L, 1L))))
                .flatMap(List::stream)
                .forEach(attempt -> Regions.check(attempt, 300));
    }
}
