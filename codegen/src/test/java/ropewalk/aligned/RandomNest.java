package ropewalk.aligned;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** A random forall program with affine references, most of them under a condition that just keeps them in bounds. */
final class RandomNest {
    static final int LOW = -1;
    static final int HIGH = 5;

    private final Random random;
    private final int depth;
    private int names;
    /** The last reference, and the names that were known there. */
    private List<String> subscripts = List.of();

    private List<String> scope = List.of();

    RandomNest(long seed) {
        this.random = new Random(seed);
        this.depth = 1 + random.nextInt(3);
    }

    String input(int n) {
        return n + " " + Programs.array(depth, LOW, HIGH);
    }

    String program() {
        String type = "array[".repeat(depth) + "integer" + "]".repeat(depth);
        return "define main\nfunction main(n: integer; b: " + type + " returns " + type + ")\n  " + loop(List.of())
                + "\nend function\n";
    }

    private String loop(List<String> outer) {
        List<String> indices = new ArrayList<>(outer);
        List<String> generators = new ArrayList<>();
        do {
            String index = List.of("i", "j", "k").get(indices.size());
            generators.add(index + " in " + range(indices));
            indices.add(index);
        } while (indices.size() < depth && random.nextInt(3) > 0);
        boolean innermost = indices.size() == depth;
        return "for " + String.join(" cross ", generators) + "\n  returns array of "
                + (innermost ? value(indices, 3) : loop(indices))
                + (innermost && random.nextInt(5) == 0 ? " when " + condition(indices) : "") + "\n  end for";
    }

    private String range(List<String> outer) {
        return switch (random.nextInt(outer.isEmpty() ? 2 : 4)) {
            case 0 -> "1, n";
            case 1 -> "0, n - 1";
            case 2 -> pick(outer) + ", n";
            default -> "1, " + pick(outer);
        };
    }

    private String value(List<String> known, int size) {
        return switch (size == 0 ? 0 : random.nextInt(7)) {
            case 0 -> reference(known);
            case 1, 2 -> "(" + value(known, size - 1) + " - 3 * " + value(known, size - 1) + ")";
            case 3 ->
                "if " + condition(known) + " then " + value(known, size - 1) + " else " + value(known, size - 1)
                        + " end if";
            case 4 -> {
                String name = "p" + names++;
                yield "let " + name + " := " + affine(pick(known), known) + " in " + value(with(known, name), size - 1)
                        + " end let";
            }
            case 5 -> {
                String name = "s" + names++;
                yield "for " + name + " in " + range(known) + " returns value of sum "
                        + value(with(known, name), size - 1) + " end for";
            }
            default ->
                "let unused" + names++ + " := " + reference(known) + " in " + value(known, size - 1) + " end let";
        };
    }

    private String reference(List<String> known) {
        List<String> order = new ArrayList<>(random.nextInt(3) == 0 ? known : known.subList(0, depth));
        Collections.shuffle(order, random);
        List<String> fresh =
                order.stream().limit(depth).map(name -> affine(name, known)).toList();
        // Repeats under different conditions make references share a copy.
        if (subscripts.isEmpty() || !known.containsAll(scope) || random.nextBoolean()) {
            subscripts = fresh;
            scope = known;
        }
        String read = "b[" + String.join(random.nextInt(4) == 0 ? "][" : ",", subscripts) + "]";
        String inBounds = subscripts.stream()
                .map(subscript -> subscript + " >= " + LOW + " & " + subscript + " <= " + HIGH)
                .collect(Collectors.joining(" & "));
        return random.nextInt(4) == 0 ? read : "if " + inBounds + " then " + read + " else 5 end if";
    }

    private String affine(String name, List<String> known) {
        return switch (random.nextInt(9)) {
            case 0 -> name + "+" + pick(known);
            case 1 -> name + "-" + pick(known);
            case 2 -> "n-" + name;
            case 3 -> "2*" + name + "-1";
            case 4 -> name + "+2";
            default -> name;
        };
    }

    private String condition(List<String> known) {
        return pick(known) + pick(List.of(" < ", " = ", " ~= ")) + pick(with(known, "2"));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> with(List<String> known, String name) {
        List<String> all = new ArrayList<>(known);
        all.add(name);
        return all;
    }
}
