package ropewalk.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RandomProgramsTest {
    private static final int PROGRAMS = 200;

    @Test
    void optimisationChangesNeitherResultsNorWhetherARunFaults() {
        int fused = 0;
        int faulting = 0;
        for (int seed = 0; seed < PROGRAMS; seed++) {
            Example example =
                    Example.of(RandomProgram.FUNCTIONS, RandomProgram.RESULTS, new RandomProgram(seed).body());
            long unfused = Example.foralls(Optimiser.optimise(example.plain(), "main", false));
            fused += Example.foralls(example.optimised()) < unfused ? 1 : 0;
            faulting += Example.outcome(example.plain(), 3).isEmpty() ? 1 : 0;
        }
        assertThat(fused).isGreaterThan(PROGRAMS / 5);
        assertThat(faulting).isBetween(PROGRAMS / 20, PROGRAMS * 2 / 3);
    }
}
