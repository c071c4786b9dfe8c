package ropewalk.codegen;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded programs that share, update, nest and carry arrays, records and lists in every way that can upset their counts. */
final class RandomValuePrograms {
    private enum Sort {
        INTEGER("integer"),
        BOOLEAN("boolean"),
        ROW("Row"),
        GRID("Grid"),
        PAIR("Pair"),
        LIST("Chain");

        final String text;

        Sort(String text) {
            this.text = text;
        }
    }

    private record Name(String text, Sort sort) {}

    private record Callee(String name, List<Sort> parameters, List<Sort> results) {}

    private static final String TYPES = """
            define main
            type Row = array[integer];
            type Grid = array[Row];
            type Pair = record[row: Row; count: integer; grid: Grid];
            type Chain = union[none: null; some: record[head: Row; tail: Chain]];
            """;

    private final Random random;
    private final List<Callee> callees = new ArrayList<>();
    private List<Name> scope = new ArrayList<>();
    private int names;

    RandomValuePrograms(long seed) {
        random = new Random(seed);
    }

    /** A program that takes an integer, a row and a grid, none of them empty. */
    String program() {
        StringBuilder text = new StringBuilder(TYPES);
        for (int k = random.nextInt(3); k > 0; k--) {
            text.append(function(new Callee("f" + k, sorts(3), sorts(2)), 3));
        }
        return text + function(new Callee("main", List.of(Sort.INTEGER, Sort.ROW, Sort.GRID), sorts(3)), 4);
    }

    private List<Sort> sorts(int most) {
        return Stream.generate(this::sort).limit(1L + random.nextInt(most)).toList();
    }

    private Sort sort() {
        return pick(List.of(Sort.INTEGER, Sort.ROW, Sort.ROW, Sort.GRID, Sort.GRID, Sort.PAIR, Sort.LIST));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Name fresh(Sort sort) {
        return new Name("v" + names++, sort);
    }

    private static <T> String list(List<T> items, String separator, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(separator));
    }

    private String function(Callee callee, int depth) {
        scope = callee.parameters().stream().map(this::fresh).toList();
        String text =
                "function " + callee.name() + "(" + list(scope, "; ", name -> name.text() + ": " + name.sort().text)
                        + " returns " + list(callee.results(), ", ", sort -> sort.text) + ")\n"
                        + list(callee.results(), ",\n", sort -> of(sort, depth)) + "\nend function\n";
        callees.add(callee);
        return text;
    }

    private String with(List<Name> more, Supplier<String> text) {
        List<Name> outer = scope;
        scope = Stream.concat(outer.stream(), more.stream()).toList();
        String made = text.get();
        scope = outer;
        return made;
    }

    private String of(Sort sort, int depth) {
        if (depth <= 0 || random.nextInt(6) == 0) {
            return leaf(sort);
        }
        int below = depth - 1;
        return switch (random.nextInt(16)) {
            case 0, 1 -> let(sort(), below, name -> of(sort, below));
            case 2, 3 ->
                "if " + of(Sort.BOOLEAN, below) + " then " + of(sort, below) + " else " + of(sort, below) + " end if";
            case 4, 5 -> loop(sort, below);
            case 6, 7 -> call(sort, below);
            case 8 -> tagCase(sort, below);
            default -> operation(sort, below);
        };
    }

    private String leaf(Sort sort) {
        List<Name> known = scope.stream().filter(name -> name.sort() == sort).toList();
        if (!known.isEmpty() && random.nextInt(8) > 0) {
            return (random.nextBoolean() ? known.get(known.size() - 1) : pick(known)).text();
        }
        return switch (sort) {
            case INTEGER -> Integer.toString(random.nextInt(9));
            case BOOLEAN -> "(" + leaf(Sort.INTEGER) + " < " + leaf(Sort.INTEGER) + ")";
            case ROW -> "array[" + random.nextInt(3) + ": " + leaf(Sort.INTEGER) + ", 7]";
            case GRID -> "array_fill(1, 2, " + leaf(Sort.ROW) + ")";
            case PAIR -> pair(0);
            case LIST -> "union Chain[none]";
        };
    }

    private String let(Sort sort, int depth, Function<String, String> body) {
        String value = of(sort, depth);
        if (value.matches("(old )?v\\d+") && random.nextBoolean()) {
            return body.apply(value);
        }
        Name name = fresh(sort);
        return "let " + name.text() + " := " + value + " in " + with(List.of(name), () -> body.apply(name.text()))
                + " end let";
    }

    private String index(String array) {
        return "array_liml(" + array + ") + mod(" + leaf(Sort.INTEGER) + ", array_size(" + array + "))";
    }

    /** Hands the body an array and a valid index, which has a name so that it does not itself read the array. */
    private String indexed(Sort sort, int depth, BiFunction<String, String, String> body) {
        return let(sort, depth, array -> {
            String at = fresh(Sort.INTEGER).text();
            return "let " + at + " := " + index(array) + " in " + body.apply(array, at) + " end let";
        });
    }

    private String pair(int depth) {
        return "record Pair[row: " + of(Sort.ROW, depth) + "; count: " + of(Sort.INTEGER, depth) + "; grid: "
                + of(Sort.GRID, depth) + "]";
    }

    private String operation(Sort sort, int depth) {
        return switch (sort) {
            case BOOLEAN ->
                "(" + of(Sort.INTEGER, depth) + pick(List.of(" < ", " ~= ", " >= ")) + of(Sort.INTEGER, depth) + ")";
            case INTEGER ->
                switch (random.nextInt(5)) {
                    case 0 -> "(" + of(sort, depth) + " * 3 + " + of(sort, depth) + ")";
                    case 1 -> "array_size(" + of(pick(List.of(Sort.ROW, Sort.GRID)), depth) + ")";
                    case 2 -> let(Sort.PAIR, depth, pair -> pair + ".count");
                    case 3 -> forall(depth, () -> "value of sum " + of(sort, depth));
                    default -> indexed(Sort.ROW, depth, (row, at) -> row + "[" + at + "]");
                };
            case ROW, GRID -> array(sort, sort == Sort.ROW ? Sort.INTEGER : Sort.ROW, depth);
            case PAIR ->
                random.nextInt(3) == 0
                        ? pair(depth)
                        : let(
                                sort,
                                depth,
                                pair -> "(" + pair + " replace [row: array_addh(" + pair + ".row, "
                                        + of(Sort.INTEGER, depth) + "); grid: array_addl(" + pair + ".grid, "
                                        + of(Sort.ROW, depth) + ")])");
            case LIST -> "union Chain[some: record[head: " + of(Sort.ROW, depth) + "; tail: " + of(sort, depth) + "]]";
        };
    }

    private String array(Sort sort, Sort element, int depth) {
        boolean row = sort == Sort.ROW;
        return switch (random.nextInt(13)) {
            case 0, 1 -> indexed(sort, depth, (array, at) -> array + "[" + at + ": " + of(element, depth) + "]");
            case 2 -> "array_reml(array_addh(" + of(sort, depth) + ", " + of(element, depth) + "))";
            case 3 -> "array_remh(array_addl(" + of(sort, depth) + ", " + of(element, depth) + "))";
            case 4 -> "(" + of(sort, depth) + " || " + of(sort, depth) + ")";
            case 5 -> "array_setl(" + of(sort, depth) + ", " + random.nextInt(4) + ")";
            case 6 ->
                indexed(
                        sort,
                        depth,
                        (array, at) -> "array_adjust(" + array + ", " + at + ", array_limh(" + array + "))");
            case 7 ->
                forall(depth, () -> pick(List.of("array of " + of(element, depth), "value of " + of(sort, depth))));
            case 8 ->
                "array_addh("
                        + forall(
                                depth,
                                () -> pick(List.of("array of " + of(element, depth), "value of catenate " + leaf(sort)))
                                        + " when " + of(Sort.BOOLEAN, depth))
                        + ", " + leaf(element) + ")";
            case 9 -> let(Sort.PAIR, depth, pair -> pair + (row ? ".row" : ".grid"));
            default ->
                indexed(Sort.GRID, depth, (grid, at) -> {
                    String part = grid + "[" + at + "]";
                    return row
                            ? part
                            : grid + "[" + at
                                    + pick(List.of(
                                            ", " + index(part) + ": " + of(Sort.INTEGER, depth),
                                            ": array_addh(" + part + ", 1) || " + of(Sort.ROW, depth)))
                                    + "]";
                });
        };
    }

    private String forall(int depth, Supplier<String> clause) {
        Name name = fresh(pick(List.of(Sort.INTEGER, Sort.ROW)));
        String range =
                name.sort() == Sort.ROW ? of(Sort.GRID, Math.min(depth, 1)) : pick(List.of("1, 3", leaf(Sort.ROW)));
        return "for " + name.text() + " in " + range + " returns " + with(List.of(name), clause) + " end for";
    }

    private String loop(Sort sort, int depth) {
        String count = fresh(Sort.INTEGER).text();
        List<Name> carried = List.of(fresh(random.nextBoolean() ? sort : sort()), fresh(sort));
        List<Name> old = carried.stream()
                .map(name -> new Name("old " + name.text(), name.sort()))
                .toList();
        String start = list(carried, "; ", name -> name.text() + " := " + of(name.sort(), Math.min(depth, 1)));
        List<Name> outer = scope;
        // An inner loop may not say old of an outer loop's name.
        scope = scope.stream().filter(name -> !name.text().startsWith("old ")).toList();
        String body = with(old, () -> list(carried, "; ", name -> name.text() + " := " + of(name.sort(), depth)));
        String test = " while " + count + " < 3 & "
                + with(carried, () -> "(" + of(Sort.BOOLEAN, depth) + " | " + count + " < 2)");
        scope = outer;
        String repeat = " repeat " + count + " := old " + count + " + 1; " + body;
        return "for initial " + count + " := 0; " + start + (random.nextBoolean() ? test + repeat : repeat + test)
                + " returns " + pick(List.of("", "", "old ")) + "value of "
                + carried.get(1).text() + " end for";
    }

    private String call(Sort sort, int depth) {
        if (callees.isEmpty()) {
            return operation(sort, depth);
        }
        Callee callee = pick(callees);
        List<Name> results = callee.results().stream().map(this::fresh).toList();
        return "let " + list(results, ", ", Name::text) + " := " + callee.name() + "("
                + list(callee.parameters(), ", ", parameter -> of(parameter, depth - 1)) + ") in "
                + with(results, () -> of(sort, depth - 1)) + " end let";
    }

    private String tagCase(Sort sort, int depth) {
        String cell = fresh(Sort.LIST).text();
        List<Name> parts = List.of(new Name(cell + ".head", Sort.ROW), new Name(cell + ".tail", Sort.LIST));
        return "tagcase " + cell + " := " + of(Sort.LIST, depth) + " tag none: " + of(sort, depth) + " tag some: "
                + with(parts, () -> of(sort, depth)) + " end tagcase";
    }
}
