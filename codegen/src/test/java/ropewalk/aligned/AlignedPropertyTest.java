package ropewalk.aligned;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import ropewalk.compile.Compilation;
import ropewalk.interpret.ProgramFault;
import ropewalk.source.Source;

class AlignedPropertyTest {
    private static final int PROGRAMS = 150;

    /** The results, or nothing after a fault. */
    private static Optional<String> outcome(Compilation compilation, String input) {
        try {
            return Optional.of(Programs.run(compilation, input));
        } catch (ProgramFault fault) {
            return Optional.empty();
        }
    }

    @Test
    void aRandomNestKeepsItsResultsAndItsFaults() {
        int changed = 0;
        int faults = 0;
        for (int seed = 0; seed < PROGRAMS; seed++) {
            RandomNest nest = new RandomNest(seed);
            Compilation original = Programs.compile(List.of(new Source("random.sis", nest.program())));
            AlignedProgram aligned = AlignedProgram.of(original);
            Compilation after = Programs.checked(aligned);
            for (int n : List.of(0, 1, 3, 5)) {
                Optional<String> expected = outcome(original, nest.input(n));
                assertThat(outcome(after, nest.input(n)))
                        .as("seed %d, n = %d:%n%s", seed, n, aligned.text())
                        .isEqualTo(expected);
                faults += aligned.changed() && expected.isEmpty() ? 1 : 0;
            }
            changed += aligned.changed() ? 1 : 0;
        }
        assertThat(changed).isGreaterThan(PROGRAMS / 2);
        assertThat(faults).isBetween(1, changed);
    }
}
