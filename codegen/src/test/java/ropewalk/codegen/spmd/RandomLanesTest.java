package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Choices;
import ropewalk.codegen.c.CProgram;
import ropewalk.codegen.c.Mpi;
import ropewalk.compile.Compilation;

/** Seeded inner loops that mix what varies between iterations with what does not. Run more with -Dropewalk.programs=N. */
class RandomLanesTest {
    private static final int PROGRAMS = Integer.getInteger("ropewalk.programs", 16);
    private static final List<String> INPUTS = List.of("150 37", "19 3", "40 0");

    @Test
    void theyMatchTheInterpreterInJava() {
        List<Built> programs = Built.all(LongStream.range(0, PROGRAMS)
                .mapToObj(seed -> new Writer(seed, false).compilation())
                .toList());
        programs.forEach(program -> INPUTS.forEach(input -> program.verified(1, input)));
        assertThat(programs)
                .filteredOn(program -> program.code().contains("Lanes"))
                .hasSizeGreaterThan(PROGRAMS / 2);
    }

    @Test
    void withChoicesTheyMatchItInC(@TempDir Path folder) {
        for (long seed = 0; seed < PROGRAMS / 8; seed++) {
            Compilation compilation = new Writer(seed, true).compilation();
            assertThat(CProgram.generate(compilation).text()).contains("Lanes");
            CProgram.of(compilation, Mpi.OPEN_MPI, folder.resolve("seed" + seed))
                    .verify(1, INPUTS.get(0));
        }
    }

    private static final class Writer {
        private final Random random;
        private final boolean chooses;

        Writer(long seed, boolean chooses) {
            this.random = new Random(new Random(seed).nextLong());
            this.chooses = chooses;
        }

        Compilation compilation() {
            return Built.compilation("""
                    define main
                    type Vector = array[double_real];
                    function main(n, m: integer returns Vector, Vector, Vector, Vector)
                      let a := for k in 0, m returns array of 1d0 / double_real(k + 2) end for
                      in %s, %s, %s, %s end let
                    end function
                    """.formatted(loop(1), loop(2), loop(3), loop(4)), 1, Choices.NONE);
        }

        /** Loops over different ranges are not fused. */
        private String loop(int first) {
            String test = pick(
                    "",
                    "",
                    " & " + comparison("x", "y", "u"),
                    " & (%s | %s)".formatted(comparison("x", "u"), comparison("y", "z")));
            String read = test.isEmpty() ? "a[old c]" : "0.25d0";
            return """
                    for i in %d, n z := double_real(i) / 64d0 returns array of
                      for initial c := %s; x := %s; y := %s; u := 0.5d0
                      while c < m%s repeat
                        c := old c + 1; u := %s; x := %s; y := %s
                      returns value of x - y * 3d0 + u + double_real(c) end for
                    end for""".formatted(
                            first,
                            pick("0", "0", "0", "1", "mod(i, 3)"),
                            pick("z", "0d0"),
                            pick("z * z", "1d0", "double_real(m)"),
                            test,
                            pick("old u * 1.125d0", "old u + " + read, "old u", "old y"),
                            value(2, "old x", "old y", "old u", "u", "z", read) + " + z",
                            pick("old x", value(2, "x", "old y", "old u", "z", read)));
        }

        private String comparison(String... names) {
            return pick("%s < %s", "%s <= %s", "~(%s > %s)").formatted(pick(names), pick("3d0", "900d0", pick(names)));
        }

        private String value(int depth, String... names) {
            if (depth == 0) {
                return pick(names);
            }
            String left = value(depth - 1, names);
            String right = value(random.nextInt(depth), names);
            return chooses && random.nextBoolean()
                    ? "if %s then %s else %s end if".formatted(comparison(names), left, right)
                    : pick("(%s + %s)", "(%s - %s)", "(%s * 0.5d0 - %s)", "max(%s, %s)", "abs(%s - %s)")
                            .formatted(left, right);
        }

        private String pick(String... choices) {
            return choices[random.nextInt(choices.length)];
        }
    }
}
