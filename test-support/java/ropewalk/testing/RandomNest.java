package ropewalk.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Writes a seeded C function {@code kernel(n, m, ...)} with one marked region: imperfect nests up to three deep, with
 * strides, countdowns, guards, remainders and scalars. Every subscript is in bounds for all n, m ≥ 0, every scalar has
 * a value before it is read, and values stay small.
 */
public final class RandomNest {
    /** Its values lie between −1 and its size plus 1. */
    private record Counter(String name, String size) {}

    private final Random random;
    private final boolean irregular;
    private final List<Counter> counters = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private int statements;

    private RandomNest(long seed, boolean irregular) {
        random = new Random(new SplittableRandom(seed).nextLong());
        this.irregular = irregular;
    }

    /** One whose dependences can be found exactly. */
    public static String affine(long seed) {
        return new RandomNest(seed, false).function();
    }

    /** One that may also have guards on data, subscripts from memory and loops that are left early. */
    public static String irregular(long seed) {
        return new RandomNest(seed, true).function();
    }

    private String function() {
        loop();
        if (oneIn(3)) {
            loop();
        }
        return """
                void kernel(int n, int m, double a[restrict E], double b[restrict E], double c[restrict E][E],
                            int pick[restrict E], double out[restrict 1]) {
                  double s = 0.5, t = 0.25;
                #pragma scop
                """.replace("E", "4 * (n + m) + 11") + text + "#pragma endscop\n  out[0] = s;\n}\n";
    }

    private void loop() {
        String name = "ijk".substring(counters.size(), counters.size() + 1);
        String size = oneIn(3) ? "m" : "n";
        String low = pick("0", "0", "1", "-1");
        String high = size + pick("", " - 1", " - 1", " + 1");
        if (!counters.isEmpty() && oneIn(3)) {
            Counter outer = counter();
            size = outer.size();
            boolean below = oneIn(2);
            low = below ? low : outer.name() + pick("", " + 1");
            high = below ? outer.name() + pick("", " - 1") : size;
        }
        String stride = pick("1", "1", "1", "1", "1", "2", "3");
        line(
                oneIn(5)
                        ? "for (int " + name + " = " + high + "; " + name + " >= " + low + "; " + name + " -= " + stride
                                + ") {"
                        : "for (int " + name + " = " + low + "; " + name + " <= " + high + "; " + name + " += " + stride
                                + ") {");
        counters.add(new Counter(name, size));
        for (int parts = oneIn(2) ? 1 : 2 + random.nextInt(2); parts > 0; parts--) {
            if (counters.size() < 3 && statements < 3 && oneIn(counters.size() + 1)) {
                loop();
            } else {
                statement();
            }
            if (statements >= 4) {
                break;
            }
        }
        if (irregular && counters.size() > 1 && oneIn(8)) {
            line("if (" + cell() + " > 0.7) break;");
        }
        counters.remove(counters.size() - 1);
        line("}");
    }

    private void statement() {
        statements++;
        if (oneIn(4)) {
            line("if (" + condition() + ") " + assignment() + (oneIn(4) ? " else " + assignment() : ""));
        } else {
            line(assignment());
        }
    }

    private String assignment() {
        String target = oneIn(4) ? pick("s", "t") : cell();
        return switch (random.nextInt(5)) {
            case 0 -> target + " += 0.001 * " + operand() + ";";
            case 1 -> target + " = 0.5 * " + operand() + " + 0.125;";
            default -> target + " = 0.5 * " + operand() + " + 0.25 * " + operand() + ";";
        };
    }

    private String condition() {
        if (irregular && oneIn(2)) {
            return (oneIn(3) ? counter().name() + " > 0 && " : "") + operand() + " > 0.4";
        }
        String first = counter().name();
        return switch (random.nextInt(4)) {
            case 0 -> "(" + first + " + " + pick("1", "n", counters.get(0).name()) + ") % 2 " + pick("==", "!=") + " 0";
            case 1 ->
                first
                        + pick(" == ", " != ", " < ")
                        + pick("1", "m", counters.get(0).name() + " + 1");
            case 2 -> first + " >= 1 && " + counter().name() + " < m";
            default -> first + " == 0 || " + counter().name() + " > 2";
        };
    }

    private String operand() {
        return oneIn(5) ? pick("s", "t") : cell();
    }

    private String cell() {
        return oneIn(2) ? pick("a", "b") + "[" + subscript() + "]" : "c[" + subscript() + "][" + subscript() + "]";
    }

    /** Each term lies between −2 and twice a size plus 2. */
    private String subscript() {
        if (irregular && oneIn(8)) {
            return "pick[" + counter().name() + " + 1] % 8";
        }
        String offset = pick("4", "5", "5", "5", "6");
        return oneIn(10) ? offset : term() + (oneIn(8) ? " + " + term() : "") + " + " + offset;
    }

    private String term() {
        Counter counter = counter();
        return switch (random.nextInt(20)) {
            case 0 -> "2 * " + counter.name();
            case 1 -> counter.size() + " - " + counter.name();
            case 2 -> counter.name() + pick(" % 2", " % 3", " / 2");
            default -> counter.name();
        };
    }

    private Counter counter() {
        return counters.get(random.nextInt(counters.size()));
    }

    private boolean oneIn(int many) {
        return random.nextInt(many) == 0;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private void line(String line) {
        text.append("  ".repeat(1 + counters.size())).append(line).append('\n');
    }
}
