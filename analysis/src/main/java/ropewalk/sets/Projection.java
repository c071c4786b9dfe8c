package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/** Eliminates the existentials that the simplifier leaves, by the Omega test's case splits (Pugh, 1994). */
final class Projection {
    private Projection() {}

    /** Explicit pieces, which may overlap, with the same union as the given simplified ones. */
    static List<Piece> explicit(List<Piece> pieces, Budget budget) {
        List<Piece> result = new ArrayList<>();
        for (Piece piece : pieces) {
            if (piece.isExplicit()) {
                result.add(piece);
            } else {
                List<Piece> cases = new ArrayList<>();
                addCases(piece, cases, budget);
                result.addAll(Coalescer.coalesce(cases, budget));
            }
        }
        return result;
    }

    private static void addCases(Piece untidy, List<Piece> cases, Budget budget) {
        Piece piece = Coalescer.tidy(untidy, budget);
        if (piece == null) {
            return;
        }
        if (piece.isExplicit()) {
            cases.add(piece);
            return;
        }
        Polyhedron body = piece.body();
        Polyhedron lifted = piece.lifted();
        for (int column = piece.firstExistential(); column < body.width; column++) {
            Polyhedron real = FourierMotzkin.realShadow(body, column, budget);
            if (impliesAll(real.and(piece.definitions()), FourierMotzkin.darkShadow(body, column, budget), budget)) {
                addCases(piece.with(real), cases, budget);
                return;
            }
        }
        Tableau tableau = Tableau.of(lifted.halfSpaces(), lifted.width, budget);
        if (tableau == null) {
            return;
        }
        Split split = Split.cheapest(body, piece.firstExistential(), tableau);
        if (split.column() != 0) {
            addCases(piece.with(FourierMotzkin.darkShadow(body, split.column(), budget)), cases, budget);
        }
        for (Split.Planes planes : split.planes()) {
            for (long value = 0; value < planes.count; value++) {
                addCases(piece.with(body.andZero(Rows.plus(planes.form, -value))), cases, budget);
            }
        }
    }

    private static boolean impliesAll(Polyhedron premise, Polyhedron conclusion, Budget budget) {
        for (long[] row : conclusion.inequalities) {
            if (!Omega.implies(premise, row, budget)) {
                return false;
            }
        }
        return true;
    }
}
