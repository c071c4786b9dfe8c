package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/**
 * Subtracts pieces: A \ (c₁ ∧ … ∧ cₙ) is the disjoint union of the A ∧ c₁ ∧ … ∧ cᵢ₋₁ ∧ ¬cᵢ. What is taken away must be
 * explicit, since a floor has its one value on both sides of the negation and an existential does not.
 */
final class Difference {
    private Difference() {}

    static List<Piece> subtract(List<Piece> pieces, List<Piece> explicit, Budget budget) {
        List<Piece> rest = pieces;
        for (Piece taken : explicit) {
            List<Piece> next = new ArrayList<>();
            for (Piece piece : rest) {
                addDifference(piece, taken, next, budget);
            }
            rest = next;
        }
        return rest;
    }

    /** Explicit pieces with the same union, no two of which share a point. */
    static List<Piece> disjoint(List<Piece> pieces, Budget budget) {
        List<Piece> explicit = new ArrayList<>();
        for (Piece piece : Projection.explicit(pieces, budget)) {
            SiblingFloors.addResolved(piece, explicit, budget);
        }
        List<Piece> result = new ArrayList<>();
        for (int i = 0; i < explicit.size(); i++) {
            result.addAll(subtract(List.of(explicit.get(i)), explicit.subList(0, i), budget));
        }
        return result;
    }

    private static void addDifference(Piece piece, Piece taken, List<Piece> result, Budget budget) {
        Piece.Joint joint = piece.join(taken);
        Polyhedron lifted = joint.first().lifted();
        if (Omega.isEmpty(lifted.and(joint.second()), budget)) {
            result.add(piece);
            return;
        }
        // Once each cut is needed, none of the fragments is empty.
        Polyhedron cuts = new Polyhedron(lifted.width);
        cuts.inequalities.addAll(joint.second().halfSpaces());
        Redundancy.remove(cuts, lifted, budget);
        Polyhedron inside = joint.first().body().copy();
        for (long[] cut : cuts.inequalities) {
            SiblingFloors.addResolved(joint.first().with(inside.and(Rows.complement(cut))), result, budget);
            inside.inequalities.add(cut);
        }
    }
}
