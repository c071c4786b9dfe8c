package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import ropewalk.align.Alignment;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.linear.GaussJordan;
import ropewalk.linear.Offset;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;

/** Run more with -Dropewalk.programs=N, and others with -Dropewalk.firstSeed=S. */
class AnyDecompositionTest {
    private static final long FIRST_SEED = Long.getLong("ropewalk.firstSeed", 0);
    private static final int PROGRAMS = Integer.getInteger("ropewalk.programs", 100);

    private static LongStream seeds() {
        return LongStream.range(FIRST_SEED, FIRST_SEED + PROGRAMS);
    }

    private static Random random(long seed) {
        return new Random(new Random(seed).nextLong());
    }

    static Compilation compilation(long seed) {
        Random random = random(seed);
        int ranks = 1 + random.nextInt(9);
        Compilation free = Built.compilation(RandomProgram.write(random), ranks, Choices.NONE);
        free = free.with(free.settings().withPlain(seed % 4 == 0));
        Choices choices = seed % 5 == 0 ? Choices.NONE : RandomChoices.of(free.nests(), ranks, random);
        return free.with(free.settings().withChoices(choices));
    }

    @TestFactory
    Stream<DynamicTest> matchesTheInterpreterWithExactlyThePredictedTraffic() {
        List<Built> built =
                Built.all(seeds().mapToObj(AnyDecompositionTest::compilation).toList());
        return seeds().mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
            Built program = built.get((int) (seed - FIRST_SEED));
            Random random = random(-seed);
            program.verified(program.compilation().settings().ranks(), program.input(Map.of("n", 5L, "m", 3L)));
            program.verified(
                    1 + random.nextInt(9),
                    program.input(Map.of("n", (long) random.nextInt(3), "m", random.nextInt(5) - 2L)));
            program.verified(2 + random.nextInt(3), program.input(Map.of("n", 9L, "m", 2L)));
        }));
    }

    @Test
    void everyAlignmentSolvesItsEquations() {
        List<Alignment> all = new ArrayList<>();
        seeds().mapToObj(AnyDecompositionTest::compilation)
                .flatMap(compilation -> compilation.nests().stream())
                .forEach(nest -> nest.references().forEach(reference -> all.add(checked(nest, reference))));
        assertThat(all)
                .hasAtLeastOneElementOfType(Alignment.Aligned.class)
                .hasAtLeastOneElementOfType(Alignment.Inconsistent.class);
    }

    private static Alignment checked(Nest nest, Reference reference) {
        Alignment alignment = Alignment.of(nest, reference);
        if (alignment instanceof Alignment.Aligned aligned) {
            assertThat(aligned.matrix().times(nest.accessMatrix(reference))).isEqualTo(nest.writeMatrix());
            for (int row = 0; row < aligned.matrix().rows(); row++) {
                Offset t = aligned.offset().get(row);
                var shifted = Offset.dot(aligned.matrix().numerators(row), nest.accessOffset(reference));
                assertThat(shifted.times(t.denominator()))
                        .isEqualTo(t.numerator().times(-aligned.matrix().denominator(row)));
            }
        } else if (alignment instanceof Alignment.Inconsistent) {
            // No T exists just when some step between iterations changes the written element and not the read one.
            var unseen =
                    GaussJordan.reduce(nest.accessMatrix(reference)).nullSpace().transpose();
            assertThat(nest.accessMatrix(reference).times(unseen).isZero()).isTrue();
            assertThat(nest.writeMatrix().times(unseen).isZero()).isFalse();
        }
        return alignment;
    }
}
