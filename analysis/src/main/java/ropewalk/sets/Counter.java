package ropewalk.sets;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the points of a union without visiting them. The pieces are made disjoint and explicit; in each, equalities
 * are solved, and the rest is a product over groups of variables that share no constraint.
 */
final class Counter {
    private Counter() {}

    static BigInteger count(List<Piece> pieces, Budget budget) {
        List<Box> boxes = new ArrayList<>();
        for (Piece piece : pieces) {
            Box box = piece.body().width == 1 + piece.free() ? Box.of(piece.body()) : null;
            if (box != null) {
                boxes.add(box);
            }
        }
        if (boxes.size() == pieces.size()) {
            return Box.countUnion(boxes, budget);
        }
        BigInteger total = BigInteger.ZERO;
        for (Piece piece : Difference.disjoint(pieces, budget)) {
            BigInteger count = countBounded(piece.lifted(), budget);
            if (count != null) {
                total = total.add(count);
            } else if (!piece.isEmpty(budget)) {
                throw new IllegalArgumentException("the set is unbounded, so its points cannot be counted");
            }
        }
        return total;
    }

    /** Null if the polyhedron is unbounded, when it has no integer point or infinitely many. Spoils its argument. */
    private static @Nullable BigInteger countBounded(Polyhedron polyhedron, Budget budget) {
        boolean[] done = new boolean[polyhedron.width];
        while (true) {
            if (!polyhedron.normalise(budget)) {
                return BigInteger.ZERO;
            }
            if (polyhedron.equalities.isEmpty()) {
                break;
            }
            EuclidStep step = EuclidStep.best(polyhedron.equalities);
            polyhedron.substitute(step.column, step.value);
            done[step.column] = step.removesVariable();
        }
        BigInteger product = BigInteger.ONE;
        for (int column = 1; column < done.length && product.signum() != 0; column++) {
            if (!done[column]) {
                BigInteger count = countGroup(takeGroup(polyhedron, column, done), budget);
                if (count == null) {
                    return null;
                }
                product = product.multiply(count);
            }
        }
        return product;
    }

    private static @Nullable BigInteger countGroup(Polyhedron group, Budget budget) {
        Box box = Box.of(group);
        if (box != null) {
            return box.count();
        }
        Tableau tableau = Tableau.of(group.inequalities, group.width, budget);
        if (tableau == null) {
            return BigInteger.ZERO;
        }
        // Each variable multiplies the number of cones, so in many dimensions a few slices cost less than the whole.
        int variables = group.width - 1;
        Split.Planes slices = variables < 4 ? null : Split.fewestSlices(group, 1, tableau);
        if (slices == null || slices.count > 1L << Math.min(variables - 2, 10)) {
            return Barvinok.count(group, tableau, budget);
        }
        BigInteger total = BigInteger.ZERO;
        for (long value = 0; value < slices.count; value++) {
            BigInteger count = countBounded(group.andZero(Rows.plus(slices.form, -value)), budget);
            if (count == null) {
                return null;
            }
            total = total.add(count);
        }
        return total;
    }

    /** Removes the rows that are connected to a variable, and returns them over their own variables alone. */
    private static Polyhedron takeGroup(Polyhedron polyhedron, int start, boolean[] done) {
        Polyhedron group = new Polyhedron(polyhedron.width);
        int[] columns = new int[polyhedron.width];
        int[] target = new int[polyhedron.width];
        int width = 2;
        columns[1] = start;
        target[start] = 1;
        for (int next = 1; next < width; next++) {
            done[columns[next]] = true;
            for (int i = polyhedron.inequalities.size() - 1; i >= 0; i--) {
                if (polyhedron.inequalities.get(i)[columns[next]] == 0) {
                    continue;
                }
                long[] row = polyhedron.inequalities.remove(i);
                group.inequalities.add(row);
                for (int column = 1; column < row.length; column++) {
                    if (row[column] != 0 && target[column] == 0) {
                        target[column] = width;
                        columns[width++] = column;
                    }
                }
            }
        }
        return group.moved(target, width);
    }
}
