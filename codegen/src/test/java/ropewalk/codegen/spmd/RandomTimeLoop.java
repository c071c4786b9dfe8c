package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded loops that carry two grids through a few nests a step, reading rows nearby, wrapped, fixed and anywhere. */
final class RandomTimeLoop {
    private final Random random;
    private final List<String> grids = new ArrayList<>(List.of("old a", "old b"));
    private final List<String> scalars = new ArrayList<>(List.of("old t", "3"));

    private RandomTimeLoop(Random random) {
        this.random = random;
    }

    /** A program whose arguments are the number of rows, of columns and of steps. */
    static String write(Random random) {
        return new RandomTimeLoop(random).program();
    }

    private String program() {
        StringBuilder step = new StringBuilder();
        for (int k = 0, nests = 1 + random.nextInt(3); k < nests; k++) {
            if (random.nextInt(3) == 0) {
                step.append("s%d := %s;\n".formatted(k, scalar()));
                scalars.add("s" + k);
            }
            step.append("g%d := for i in 0, n - 1 cross j in 0, m - 1 returns array of mod(%s, 1009) end for;\n"
                    .formatted(k, value()));
            grids.add("g" + k);
        }
        String body = "t := old t + 1; p := mod(old t * 3, n);\n%s a := %s; b := %s"
                .formatted(step, grids.get(grids.size() - 1), grid());
        boolean keepsAll = random.nextInt(8) == 0;
        return """
                define main
                type Grid = array[array[integer]];
                function main(n, m, steps: integer returns Grid, %s)
                  for initial
                    t, p := 0, 0;
                    a := for i in 0, n - 1 cross j in 0, m - 1 returns array of i * 7 + j * j end for;
                    b := %s
                  %s
                  returns value of a %s of b
                  end for
                end function
                """.formatted(
                        keepsAll ? "array[Grid]" : "Grid",
                        pick("a", "array_fill(0, n - 1, array_fill(0, m - 1, 5))"),
                        pick("while t < steps repeat %s", "while t < steps repeat %s", "repeat %s until t >= steps")
                                .formatted(body),
                        keepsAll ? "array" : "value");
    }

    private String scalar() {
        return pick(
                grid() + "[p, 0]",
                grid() + "[n - 1, m - 1]",
                "array_size(" + grid() + "[p])",
                "for i in 0, n - 1 returns value of sum " + grid() + "[i, 0] end for");
    }

    private String value() {
        String sum = IntStream.range(0, 1 + random.nextInt(3))
                        .mapToObj(k -> (k + 2) + " * " + read())
                        .collect(Collectors.joining(" + "))
                + " + " + scalars.get(random.nextInt(scalars.size()));
        return random.nextInt(4) > 0 ? sum : "if i > p then " + sum + " else " + grid() + "[i, j] end if";
    }

    private String read() {
        String row = random.nextInt(25) == 0
                ? pick("n - 1 - i", "mod(i * i, n)")
                : pick("i", "i", "p", "0", "max(i - 1, 0)", "min(i + 2, n - 1)", "mod(i + 1, n)", "mod(i + n - 1, n)");
        return grid() + "[" + row + ", " + pick("j", "j", "mod(j + 1, m)", "0") + "]";
    }

    private String grid() {
        return grids.get(random.nextInt(grids.size()));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
