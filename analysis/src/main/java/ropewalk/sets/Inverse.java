package ropewalk.sets;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the points of a one-to-one relation again from their times. */
final class Inverse {
    private Inverse() {}

    /** Explicit disjoint pieces with the same union. */
    static List<Piece> disjoint(List<Piece> pieces, Budget budget) {
        List<Piece> tidy = Coalescer.coalesce(pieces, budget);
        return tidy.size() == 1 && tidy.get(0).isExplicit()
                ? tidy
                : Coalescer.coalesce(Difference.disjoint(tidy, budget), budget);
    }

    /** The times of a piece whose last {@code rank} free columns are the point's. */
    static List<Piece> times(Piece pairs, int rank, Budget budget) {
        int[] places = Rows.shift(1 + pairs.free(), 0, 0);
        for (int column = pairs.free() - rank + 1; column <= pairs.free(); column++) {
            places[column] = -1;
        }
        return disjoint(List.of(pairs.rearrange(places, pairs.free() - rank)), budget);
    }

    /** Code that visits the point, given its time. The space has the counters as its last parameters. */
    static <L, S> Scan<L, S> visit(S tag, Piece pairs, Space space, Columns columns) {
        int first = 1 + space.parameters().size();
        // The point's own columns are unknown, and so are the floors that depend on them.
        List<Integer> unknown = new ArrayList<>(
                IntStream.rangeClosed(first, space.size()).boxed().toList());
        List<String> names = new ArrayList<>(space.names());
        int[] target = Rows.shift(pairs.body().width, 0, 0);
        for (long[] floor : pairs.floors()) {
            boolean known = unknown.stream().allMatch(column -> floor[column] == 0);
            names.add(known ? columns.admit(floor, target) : "");
            unknown.addAll(known ? List.of() : List.of(floor.length - 1));
        }
        Collections.reverse(unknown);
        List<long[]> equalities = new ArrayList<>(pairs.body().equalities);
        long[][] solved = new long[pairs.body().width][];
        for (int column : unknown) {
            for (int i = 0; i < equalities.size() && solved[column] == null; i++) {
                solved[column] = equalities.get(i)[column] == 0 ? null : equalities.remove(i);
            }
            for (int i = 0; i < equalities.size() && solved[column] != null; i++) {
                equalities.set(i, Rows.cancel(equalities.get(i), solved[column], column));
            }
        }
        List<Bound> point = new ArrayList<>();
        for (int column = first; column <= space.size(); column++) {
            if (solved[column] == null) {
                return new Scan.Search<>(tag, LoopGenerator.scan(new IntegerSet(space, List.of(pairs))));
            }
            long[] row = solved[column];
            for (int earlier = first; earlier < column; earlier++) {
                row = Rows.cancel(row, solved[earlier], earlier);
            }
            row = Rows.divide(row, Rows.content(row) * Long.signum(row[column]));
            solved[column] = row;
            point.add(new Bound(
                    Space.affine(Rows.substitute(row, column, new long[1]), names)
                            .negate(),
                    row[column]));
        }
        return new Scan.Visit<>(tag, point);
    }
}
