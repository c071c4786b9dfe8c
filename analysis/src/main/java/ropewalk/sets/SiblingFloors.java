package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/**
 * Two floors whose numerators differ only by a constant, such as ⌊i / 8⌋ and ⌊(i + 1) / 8⌋, differ by one of two
 * values. Taking the two cases apart leaves one floor. Shifted copies of a periodic set would otherwise pile up a floor,
 * and so a dimension to count in, for each copy.
 */
final class SiblingFloors {
    private SiblingFloors() {}

    /** Adds disjoint simplified pieces without siblings, whose union is the given piece. */
    static void addResolved(Piece untidy, List<Piece> result, Budget budget) {
        Piece piece = Simplifier.simplify(untidy, budget);
        if (piece == null) {
            return;
        }
        for (long[] later : piece.floors()) {
            long[] earlier = Piece.findSibling(piece.floors(), later, false);
            if (earlier != null) {
                long least = Math.floorDiv(later[0] - earlier[0], Piece.denominator(later));
                for (long difference = least; difference <= least + 1; difference++) {
                    long[] value = Rows.plus(Rows.unit(earlier.length, earlier.length - 1), difference);
                    Piece part = replace(piece, later, value);
                    if (!part.isEmpty(budget)) {
                        addResolved(part, result, budget);
                    }
                }
                return;
            }
        }
        result.add(piece);
    }

    /** Where the floor has the value. It is left unused, for the simplifier to drop. */
    private static Piece replace(Piece piece, long[] floor, long[] value) {
        int column = floor.length - 1;
        Polyhedron body = piece.body().copy();
        Piece.define(floor, body);
        body.substitute(column, value);
        List<long[]> floors = new ArrayList<>(piece.floors());
        Polyhedron.substitute(floors.subList(column - piece.free(), floors.size()), column, value);
        return new Piece(piece.free(), floors, body);
    }
}
