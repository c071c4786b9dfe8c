package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/**
 * Over-approximates paths by the sums of their steps' distances (Verdoolaege, Cohen and Beletska, 2011). If each
 * distance of a piece satisfies A·δ + c ≥ 0, then a sum of k of them satisfies A·δ + k·c ≥ 0. Sums commute, so a path
 * may take its steps piece by piece. The result is closed under addition, and so transitive.
 */
final class DistanceSums {
    private DistanceSums() {}

    static List<Piece> paths(List<Piece> steps, PairAlgebra algebra) {
        List<Piece> paths = List.of();
        for (Piece distances : distances(steps, algebra)) {
            List<Piece> repeated = algebra.coalesce(List.of(repeated(distances, algebra)));
            paths = algebra.union(algebra.union(paths, repeated), algebra.andThen(paths, repeated));
        }
        return algebra.withinEnds(paths, steps);
    }

    /** The distances that occur for any values of the parameters, as pieces with no other free column. */
    private static List<Piece> distances(List<Piece> steps, PairAlgebra algebra) {
        int free = algebra.free();
        int length = algebra.length();
        Polyhedron differences = new Polyhedron(1 + free + length);
        int[] kept = Rows.shift(differences.width, 1, -free);
        for (int column = 1; column <= free; column++) {
            kept[column] = -1;
        }
        for (int coordinate = 0; coordinate < length; coordinate++) {
            long[] row = Rows.resize(algebra.distance(coordinate), differences.width);
            row[1 + free + coordinate] = -1;
            differences.equalities.add(row);
        }
        Piece named = new Piece(free + length, List.of(), differences);
        return algebra.coalesce(steps.stream()
                .map(step -> step.rearrange(Rows.shift(1 + free, 0, 0), free + length)
                        .intersect(named)
                        .rearrange(kept, length))
                .toList());
    }

    /** The pairs whose distance is a sum of k ≥ 1 of the given ones. Floors and existentials add up likewise. */
    private static Piece repeated(Piece distances, PairAlgebra algebra) {
        Polyhedron lifted = distances.lifted();
        int length = algebra.length();
        int count = 1 + algebra.free();
        int[] target = Rows.shift(lifted.width, 1 + length, count - length);
        target[0] = count;
        for (int coordinate = 0; coordinate < length; coordinate++) {
            target[1 + coordinate] = algebra.output(coordinate);
        }
        Polyhedron sums = lifted.moved(target, count + lifted.width - length);
        List<long[]> rows = new ArrayList<>(sums.equalities);
        rows.addAll(sums.inequalities);
        for (long[] row : rows) {
            for (int coordinate = 0; coordinate < length; coordinate++) {
                row[algebra.input(coordinate)] = -row[algebra.output(coordinate)];
            }
        }
        sums.inequalities.add(Rows.plus(Rows.unit(sums.width, count), -1));
        return new Piece(algebra.free(), List.of(), sums);
    }
}
