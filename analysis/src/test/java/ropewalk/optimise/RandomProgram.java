package ropewalk.optimise;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Writes the body of an {@link Example} that always ends, with few distinct ranges so that loops often fuse. */
final class RandomProgram {
    static final String RESULTS = "integer, Vector, Grid";
    static final String FUNCTIONS = """
            type Maybe = union[none; some: integer]
            function twice(a: Vector returns Vector) for x in a returns array of 2 * x end for end function
            function both(k, unused: integer returns integer) k * k end function
            function maybe(k: integer returns Maybe)
              if k > 1 then union Maybe[some: k] else union Maybe[none] end if
            end function""";

    private final Random random;
    private final List<String> integers = new ArrayList<>(List.of("n"));
    private final List<String> vectors = new ArrayList<>(List.of("v"));
    private final List<String> grids = new ArrayList<>();
    private final List<String> indices = new ArrayList<>();
    private int names;

    RandomProgram(long seed) {
        random = new Random(seed);
    }

    String body() {
        StringBuilder text = new StringBuilder("let\n");
        for (int i = 0; i < 7; i++) {
            String name = fresh();
            int kind = i == 0 ? 2 : random.nextInt(3);
            text.append(name + " := " + (kind == 0 ? integer(3) : kind == 1 ? vector(3) : grid(2)) + ";\n");
            List.of(integers, vectors, grids).get(kind).add(name);
        }
        // The front end drops a name that nothing mentions, so two are left for the optimiser to find dead.
        String withDead = "record[a: " + pick(integers) + "; b: " + pick(vectors) + "; c: " + pick(grids) + "].a";
        return text + "in " + withDead + ", " + pick(vectors) + ", " + pick(grids) + " end let";
    }

    private String integer(int depth) {
        if (depth == 0) {
            return random.nextInt(4) == 0 ? String.valueOf(random.nextInt(3)) : pick(integers);
        }
        int less = depth - 1;
        return switch (random.nextInt(14)) {
            case 0, 1 -> "(" + integer(less) + pick(List.of(" + ", " - ", " * ")) + integer(less) + ")";
            case 2 -> "(" + integer(less) + " / (" + integer(less) + " + 3))";
            case 3 -> "if " + test(less) + " then " + integer(less) + " else " + integer(less) + " end if";
            case 4 -> pick(List.of("array_size(", "array_liml(", "array_limh(")) + vector(less) + ")";
            case 5 -> "both(" + integer(less) + ", " + integer(0) + ")";
            case 6, 7 -> forall(1 + random.nextInt(2), pick(List.of("value of sum ", "value of ")), less);
            case 8 -> sequential("value of sum ", less);
            case 9 -> {
                String name = fresh();
                yield "tagcase " + name + " := maybe(" + integer(0) + ") tag none: " + integer(less) + " tag some: "
                        + with(integers, name, () -> integer(less)) + " end tagcase";
            }
            default -> element();
        };
    }

    private String element() {
        if (indices.size() >= 2 && !grids.isEmpty() && random.nextInt(4) > 0) {
            return pick(grids) + "[" + String.join(", ", indices.subList(indices.size() - 2, indices.size())) + "]";
        }
        return indices.isEmpty() ? integer(0) : pick(vectors) + "[" + pick(indices) + "]";
    }

    private String test(int depth) {
        return integer(depth) + pick(List.of(" < ", " = ", " >= ")) + integer(0);
    }

    private String vector(int depth) {
        if (depth == 0) {
            return pick(vectors);
        }
        int less = depth - 1;
        return switch (random.nextInt(12)) {
            case 0 -> "twice(" + vector(less) + ")";
            case 1 -> "array_addh(" + vector(less) + ", " + integer(less) + ")";
            case 2 -> "(" + vector(less) + " || v)[2: " + integer(less) + "]";
            case 3 -> "array_fill(1, n, " + integer(less) + ")";
            case 4 -> "array_setl(" + vector(less) + ", " + random.nextInt(2) + ")";
            case 5 -> sequential("array of ", less);
            default -> forall(1, "array of ", less);
        };
    }

    private String grid(int depth) {
        return forall(2, "array of ", depth);
    }

    private String forall(int levels, String clause, int depth) {
        return "for " + levels(levels, clause, depth) + " end for";
    }

    private String levels(int count, String clause, int depth) {
        String index = fresh();
        String element = fresh();
        Supplier<String> rest = () -> with(
                integers,
                index,
                () -> with(
                        indices,
                        index,
                        () -> count > 1 ? " cross " + levels(count - 1, clause, depth) : returns(clause, depth)));
        String array = pick(vectors);
        return switch (random.nextInt(10)) {
            case 0, 1 -> element + " in " + array + " at " + index + with(integers, element, rest);
            case 2 -> index + " in array_liml(" + array + "), array_limh(" + array + ")" + rest.get();
            case 3 ->
                index + " in 1, " + (indices.isEmpty() ? "array_size(" + array + ")" : pick(indices)) + rest.get();
            default -> index + " in 1, n" + rest.get();
        };
    }

    private String returns(String clause, int depth) {
        return " returns " + (random.nextInt(20) == 0 ? "old " : "") + clause + integer(depth)
                + (random.nextInt(12) == 0 ? " when " + test(0) : "");
    }

    private String sequential(String clause, int depth) {
        String counter = fresh();
        String total = fresh();
        String start = "for initial " + counter + " := 0; " + total + " := " + integer(depth);
        String body = " repeat " + counter + " := old " + counter + " + 1; " + total + " := "
                + with(integers, "old " + total, () -> integer(depth));
        return start
                + (random.nextBoolean() ? " while " + counter + " < 2" + body : body + " until old " + counter + " > 1")
                + " returns " + clause + pick(List.of(counter, total)) + " end for";
    }

    private static String with(List<String> scope, String name, Supplier<String> text) {
        scope.add(name);
        String result = text.get();
        scope.remove(name);
        return result;
    }

    /** Prefers the newest. */
    private String pick(List<String> choices) {
        return choices.get(Math.max(random.nextInt(choices.size()), random.nextInt(choices.size())));
    }

    private String fresh() {
        return "x" + names++;
    }
}
