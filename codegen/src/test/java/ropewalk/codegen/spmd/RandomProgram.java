package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a SISAL program of a few foralls that read its inputs and each other's results, and that never faults. */
public final class RandomProgram {
    private static final List<String> ITERATORS = List.of("i", "j", "k");
    private static final List<Range> RANGES = List.of(
            new Range("1", "n"),
            new Range("1", "n"),
            new Range("0", "n+1"),
            new Range("-1", "m"),
            new Range("0", "n-1"),
            new Range("2", "4"));

    private record Range(String low, String high) {}

    /** An array with its bounds; an input has none, and is made large enough for its references. */
    private record Known(String name, int rank, List<Range> bounds) {}

    private final Random random;
    private final List<Known> arrays = new ArrayList<>();
    private final List<String> definitions = new ArrayList<>();
    private final List<String> results = new ArrayList<>();
    private final List<String> resultTypes = new ArrayList<>();
    private String counter;

    private RandomProgram(Random random) {
        this.random = random;
    }

    public static String write(Random random) {
        return new RandomProgram(random).program();
    }

    private String program() {
        Known a = new Known("a", 1 + random.nextInt(3), null);
        Known b = new Known("b", 1 + random.nextInt(2), null);
        arrays.addAll(List.of(a, b));
        int stages = 1 + random.nextInt(3);
        for (int stage = 0; stage < stages; stage++) {
            String name = "v" + stage;
            switch (random.nextInt(8)) {
                case 0, 1 -> timeLoop(name);
                case 2, 3 -> reduction(name);
                case 4 -> rows(name);
                default -> array(name);
            }
        }
        return "define main\nfunction main(n, m: integer; a: %s; b: %s returns %s)\n  let\n    %s\n  in %s\n  end let\nend function\n"
                .formatted(
                        type(a.rank),
                        type(b.rank),
                        String.join(", ", resultTypes),
                        String.join(";\n    ", definitions),
                        String.join(", ", results));
    }

    private void define(String name, String type, String value) {
        definitions.add(name + " := " + value);
        results.add(name);
        resultTypes.add(type);
    }

    private void array(String name) {
        List<Range> ranges = ranges(true);
        define(name, type(ranges.size()), forall(ranges, "array of " + value(ranges.size())));
        arrays.add(new Known(name, ranges.size(), ranges));
    }

    /** Rows whose lengths only the run knows. */
    private void rows(String name) {
        String row = "array_fill(i, i + mod(abs(%s), 3), %s)".formatted(read(ITERATORS.subList(0, 1)), value(1));
        define(name, type(2), forall(List.of(pick(RANGES)), "array of " + row));
        define(name + "s", "integer", "for row in %s cross x in row returns value of sum x end for".formatted(name));
    }

    private void reduction(String name) {
        List<Range> ranges = ranges(true);
        String value = value(ranges.size());
        String mask =
                random.nextInt(3) == 0 ? " when mod(" + read(ITERATORS.subList(0, ranges.size())) + ", 2) = 0" : "";
        switch (random.nextInt(6)) {
            case 0 ->
                define(
                        name,
                        "real",
                        forall(
                                ranges,
                                "value of " + pick(List.of("left", "right", "tree")) + " sum real(" + value + ") / 7.0"
                                        + mask));
            case 1 -> define(name, type(ranges.size()), forall(ranges, "array of " + value + mask));
            case 2 -> define(name, "boolean", forall(ranges, "value of sum " + value + " > 40" + mask));
            case 3 -> define(name, type(1), forall(ranges, "value of catenate array[1: i, " + value + "]" + mask));
            default ->
                define(
                        name,
                        "integer",
                        forall(
                                ranges,
                                "value of " + pick(List.of("sum", "product", "least", "greatest", "")) + " (" + value
                                        + ")" + mask));
        }
    }

    private void timeLoop(String name) {
        List<Range> ranges = ranges(false);
        String start = forall(ranges, "array of " + value(ranges.size()));
        Known carried = new Known("old u", ranges.size(), ranges);
        arrays.add(carried);
        counter = "old t";
        List<String> iterators = ITERATORS.subList(0, ranges.size());
        String step = forall(ranges, "array of " + read(carried, iterators) + " + " + value(ranges.size()));
        String watched = read(carried, List.of());
        counter = null;
        arrays.remove(carried);
        if (random.nextInt(4) == 0) {
            step = "if mod(t, 2) = 0 then " + step + " else "
                    + pick(List.of("old u", "array_setl(old u, " + ranges.get(0).low + ")")) + " end if";
        }
        define(
                name,
                type(ranges.size()),
                "for initial t := 0; w := 0; u := %s\n      while t < 3 & w ~= 123456789 repeat t := old t + 1; w := %s; u := %s\n      returns value of u end for"
                        .formatted(start, random.nextBoolean() ? watched : "0", step));
        arrays.add(new Known(name, ranges.size(), ranges));
    }

    private List<Range> ranges(boolean maybeTriangular) {
        return IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(level -> level == 1 && maybeTriangular && random.nextInt(3) == 0
                        ? pick(List.of(new Range("i", "n"), new Range("1", "i"), new Range("i-1", "i+1")))
                        : pick(RANGES))
                .toList();
    }

    private static String forall(List<Range> ranges, String clause) {
        return IntStream.range(0, ranges.size())
                .mapToObj(
                        level -> ITERATORS.get(level) + " in " + ranges.get(level).low + ", " + ranges.get(level).high)
                .collect(Collectors.joining(" cross ", "for ", "\n        returns " + clause + " end for"));
    }

    private String value(int depth) {
        List<String> iterators = ITERATORS.subList(0, depth);
        String first = read(iterators);
        return switch (random.nextInt(6)) {
            case 0 ->
                first + " + for q in 1, " + pick(List.of("m", "i")) + " returns value of sum "
                        + read(with(iterators, "q")) + " end for";
            case 1 ->
                "if " + affine(iterators) + pick(List.of(" = ", " < ", " ~= ")) + pick(List.of("1", "n")) + " then "
                        + first + " else " + read(iterators) + " end if";
            case 2 -> first + " + i";
            default -> first + " * 3 - " + read(iterators);
        };
    }

    private static List<String> with(List<String> names, String more) {
        List<String> all = new ArrayList<>(names);
        all.add(more);
        return all;
    }

    private String read(List<String> iterators) {
        return read(pick(arrays), iterators);
    }

    private String read(Known array, List<String> iterators) {
        List<String> subscripts = new ArrayList<>();
        List<String> tests = new ArrayList<>();
        for (int dimension = 0; dimension < array.rank; dimension++) {
            if (array.bounds == null) {
                subscripts.add(affine(iterators));
                continue;
            }
            String outer = dimension == 0 ? "" : "(" + subscripts.get(0) + ")";
            String low = "(" + array.bounds.get(dimension).low.replace("i", outer) + ")";
            String high = "(" + array.bounds.get(dimension).high.replace("i", outer) + ")";
            String subscript = subscript(iterators, dimension, low, high);
            subscripts.add(subscript);
            tests.add(low + " <= " + subscript + " & " + subscript + " <= " + high);
        }
        String reference = array.name + "[" + String.join(", ", subscripts) + "]";
        return tests.isEmpty()
                ? reference
                : "if " + String.join(" & ", tests) + " then " + reference + " else 1 end if";
    }

    private String subscript(List<String> iterators, int dimension, String low, String high) {
        String near = dimension < iterators.size()
                ? iterators.get(dimension) + " + " + (random.nextInt(5) - 2)
                : affine(iterators);
        return switch (random.nextInt(10)) {
            case 0 -> iterators.isEmpty() ? near : "mod(" + near + " + n, max(n, 1))";
            case 1 -> "max(" + low + ", min(" + high + ", " + near + "))";
            case 2 -> iterators.isEmpty() ? near : "i * i - 1";
            case 3 -> counter == null ? near : counter;
            case 4, 5 -> affine(iterators);
            default -> near;
        };
    }

    private String affine(List<String> iterators) {
        StringBuilder form = new StringBuilder(random.nextInt(8) == 0 ? "n" : String.valueOf(random.nextInt(4) - 1));
        for (String iterator : iterators) {
            form.append(pick(List.of(
                    "",
                    "",
                    "",
                    "",
                    " + " + iterator,
                    " + " + iterator,
                    " + " + iterator,
                    " - " + iterator,
                    " + 2*" + iterator)));
        }
        return form.toString();
    }

    private static String type(int rank) {
        return rank == 0 ? "integer" : "array[" + type(rank - 1) + "]";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
