package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a union with fewer pieces and constraints. Two explicit pieces are merged when the constraints of each that
 * also hold on the other enclose no further integer point. Disjoint pieces stay disjoint.
 */
final class Coalescer {
    private Coalescer() {}

    static List<Piece> coalesce(List<Piece> pieces, Budget budget) {
        List<Piece> result = new ArrayList<>();
        for (Piece untidy : pieces) {
            Piece piece = tidy(untidy, budget);
            if (piece == null) {
                continue;
            }
            int place = result.size();
            int index = 0;
            while (index < result.size() && budget.isAmple()) {
                Piece merged = merge(result.get(index), piece, budget);
                if (merged == null) {
                    index++;
                } else {
                    result.remove(index);
                    piece = merged;
                    place = Math.min(place, index);
                    index = 0;
                }
            }
            result.add(place, piece);
        }
        return result;
    }

    /** The piece with its implicit equalities stated and no redundant constraint: null exactly if it is empty. */
    static @Nullable Piece tidy(Piece untidy, Budget budget) {
        Piece piece = Simplifier.simplify(untidy, budget);
        if (piece == null) {
            return null;
        }
        Polyhedron lifted = piece.lifted();
        long[] point = Omega.point(lifted, budget);
        if (point == null) {
            return null;
        }
        Polyhedron body = piece.body().copy();
        for (long[] row : piece.body().inequalities) {
            if (Rows.evaluate(row, point) == 0 && Omega.bounds(lifted, Rows.negate(row), budget)) {
                body.inequalities.remove(row);
                body.equalities.add(row);
            }
        }
        if (body.equalities.size() > piece.body().equalities.size()) {
            piece = Simplifier.simplify(piece.with(body), budget);
            if (piece == null) {
                return null;
            }
            body = piece.body().copy();
        }
        Redundancy.remove(body, piece.definitions(), budget);
        return Simplifier.simplify(piece.with(body), budget);
    }

    private static @Nullable Piece merge(Piece first, Piece second, Budget budget) {
        if (!first.isExplicit() && !second.isExplicit()) {
            return null;
        }
        if (!first.isExplicit()) {
            return merge(second, first, budget);
        }
        Piece.Joint joint = second.join(first);
        Polyhedron definitions = joint.first().definitions();
        Polyhedron hull = new Polyhedron(definitions.width);
        List<long[]> cutsOfFirst = share(joint.second(), joint.first().lifted(), hull, budget);
        if (cutsOfFirst.isEmpty()) {
            return first;
        }
        if (!second.isExplicit()) {
            return null;
        }
        List<long[]> cutsOfSecond = share(joint.first().body(), joint.second().and(definitions), hull, budget);
        if (cutsOfSecond.isEmpty()) {
            return second;
        }
        for (long[] cut : cutsOfFirst) {
            Polyhedron outsideFirst = hull.and(definitions).and(Rows.complement(cut));
            for (long[] otherCut : cutsOfSecond) {
                if (!Omega.implies(outsideFirst, otherCut, budget)) {
                    return null;
                }
            }
        }
        return tidy(joint.first().with(hull), budget);
    }

    /** Adds to the hull the constraints that hold on the other piece, or do when eased by one; returns those that fail. */
    private static List<long[]> share(Polyhedron own, Polyhedron other, Polyhedron hull, Budget budget) {
        List<long[]> cuts = new ArrayList<>();
        for (long[] row : own.halfSpaces()) {
            if (Omega.bounds(other, row, budget)) {
                hull.inequalities.add(row);
            } else {
                cuts.add(row);
                long[] eased = Rows.plus(row, 1);
                if (Omega.bounds(other, eased, budget)) {
                    hull.inequalities.add(eased);
                }
            }
        }
        return cuts;
    }
}
