package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import ropewalk.sets.Ordering.Shape;

/** Up to three two-dimensional sets under shared loops, which skew, scale, flatten and tile them. */
final class RandomOrdering {
    private static final List<Shape> SHAPES = List.of(Shape.KEPT, Shape.WHOLE, Shape.FREE, Shape.FREE, Shape.BLOCK);

    private final Random random;

    RandomOrdering(Random random) {
        this.random = random;
    }

    Ordering<String, String> next() {
        int kind = random.nextInt(6);
        int depth = kind == 0 ? 1 : kind <= 2 ? 2 : kind <= 4 ? 3 : 4;
        int shared = random.nextInt(4) == 0 ? random.nextInt(depth + 1) : depth;
        List<Ordering<String, String>> parts = new ArrayList<>();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            Relation time = Relation.parse("[n, m] -> { [i, j] -> " + time(kind) + " and " + domain() + " }");
            parts.add(loops(depth - shared, new Ordering.Leaf<>("S" + parts.size(), time)));
        }
        return loops(shared, new Ordering.Sequence<>(parts));
    }

    private Ordering<String, String> loops(int count, Ordering<String, String> body) {
        Shape shape = SHAPES.get(random.nextInt(SHAPES.size()));
        return count == 0 ? body : loops(count - 1, new Ordering.Loop<>("", shape, body));
    }

    private String time(int kind) {
        String first = pick("i", "i", "-i", "2i", "i + 1", "3i - 2", "i - n");
        String second = pick("j", "j", "j + i", "-j", "j - 2i", "2j + i", "j + 2");
        String row = "3a <= " + first + " <= 3a + 2";
        return switch (kind) {
            case 0 -> "[5i + j] : -2 <= j <= 2";
            case 1 -> "[" + first + ", " + second + "] : true";
            case 2 -> "[" + second + ", " + first + "] : true";
            case 3 -> "[a, " + second + ", " + first + "] : " + row;
            case 4 -> "[a, i, j] : (i < j and a = floor(i/3) or i >= j and a = floor(n/3) + floor(j/4))";
            default -> "[w, a, " + first + ", " + second + "] : " + row + " and 0 <= " + second + " - 4w + 4a <= 3";
        };
    }

    private String domain() {
        return pick("0", "1", "-3", "-m") + " <= i <= " + pick("n", "n - 1", "m", "4") + " and "
                + pick("0", "i", "-i", "-2") + " <= j <= " + pick("n", "m", "i", "n - i", "3") + " and "
                + pick(
                        "true",
                        "true",
                        "true",
                        "i mod 2 = 1",
                        "(i + j) mod 3 = 0",
                        "i != j",
                        "j = 0",
                        "2j <= n",
                        "j mod 4 < 2",
                        "m > 3");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
