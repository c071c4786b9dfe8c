package ropewalk.codegen;

import java.util.Random;

/** Seeded loop nests with tests on their indices, shifted and wrapped subscripts, and sums inside. */
final class RandomLoopPrograms {
    private final Random random;
    private final boolean integers;

    RandomLoopPrograms(long seed) {
        random = new Random(seed);
        integers = random.nextBoolean();
    }

    /** A program whose arguments are the bounds of j, a margin that its arrays have beyond those, and two more integers. */
    String program() {
        String returns = pick(
                "array of %s",
                "array of %s",
                "array of %s",
                "value of sum %s",
                "array of %s when " + condition(),
                "value of greatest %s unless " + condition());
        return """
                define main
                function main(lo, hi, margin, n, d: integer returns %s)
                  let
                    a := for i in 0, 4 cross j in lo - margin, hi + margin returns array of %s end for;
                    v := for j in 0, n - 1 returns array of %s end for
                  in
                    for i in 1, 3 cross j in lo, hi
                      k := j + d;
                      edge := %s;
                      x := %s
                    returns %s
                    end for
                  end let
                end function
                """.formatted(
                        returns.startsWith("array") ? "array[array[" + type() + "]]" : type(),
                        number("mod(i * 7 + j * j, 23)"),
                        number("j * 1234567891"),
                        condition().replace("edge", "i = 2"),
                        value(3),
                        returns.replace("%s", pick("x", "x + " + value(1))));
    }

    private String type() {
        return integers ? "integer" : "double_real";
    }

    private String number(String integer) {
        return integers ? integer : "double_real(" + integer + ") / 3d0";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String moving() {
        return pick("j", "j", "j + 1", "j - 1", "k", "j + i - 2", "d + j - 1");
    }

    private String condition() {
        String relation = pick(" = ", " ~= ", " < ", " <= ", " > ", " >= ");
        String limit = pick("lo", "hi", "lo + i", "hi - 1", "n", "5");
        return switch (random.nextInt(8)) {
            case 0 -> "(" + condition() + pick(" | ", " & ") + condition() + ")";
            case 1 -> pick("edge", "i = 2", "mod(j, 2) = 0", "mod(k, n) < 3", "a[i, j] < " + number("9"));
            case 2, 3 -> limit + relation + moving();
            default -> moving() + relation + limit;
        };
    }

    private String comparison() {
        return pick("a[i, j]", "v[mod(k, n)]") + pick(" = ", " ~= ", " < ", " <= ", " > ", " >= ") + value(0);
    }

    private String value(int depth) {
        if (depth == 0) {
            return pick(
                    "a[i, " + moving() + "]",
                    "a[i + 1, " + moving() + "]",
                    "a[mod(i + d, 5), j]",
                    "a[i - 1, lo]",
                    "v[mod(" + moving() + ", n)]",
                    pick(number("j"), number("12 / n"), "v[i]", "a[i, hi - j + lo]"));
        }
        return switch (random.nextInt(8)) {
            case 0, 1 -> "if " + condition() + " then " + value(depth - 1) + " else " + value(depth - 1) + " end if";
            case 2 ->
                "if " + condition() + " then let y := " + value(depth - 1) + " in y * y end let else " + value(0)
                        + " end if";
            case 3 ->
                depth < 3
                        ? value(0)
                        : "for r in 0, 4 returns value of sum a[r, " + moving() + "] * " + pick("v[r]", value(0))
                                + " end for";
            case 4 -> pick("min(", "max(") + value(depth - 1) + ", " + value(0) + ")";
            case 5 ->
                "if " + comparison() + pick("", " & " + comparison(), " | " + comparison()) + " then " + number("1")
                        + " else " + value(0) + " end if";
            default -> "(" + value(depth - 1) + pick(" + ", " - ", " * ") + value(depth - 1) + ")";
        };
    }
}
