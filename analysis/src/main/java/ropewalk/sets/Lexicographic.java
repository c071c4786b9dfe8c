package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/**
 * Parametric lexicographic optimisation, one column at a time: a point is dropped if another agrees with it on the
 * earlier columns and beats it on this one. Eliminating the rival leaves its bounds, and subtracting those splits the
 * parameters by which bound is the tightest.
 */
final class Lexicographic {
    private Lexicographic() {}

    /** Minimises the free columns from {@code first} to {@code free} if the sign is 1, and maximises them if −1. */
    static List<Piece> optimum(List<Piece> pieces, int first, int free, int sign, Budget budget) {
        List<Piece> best = Coalescer.coalesce(pieces, budget);
        for (int column = first; column <= free; column++) {
            List<Piece> beaten = new ArrayList<>();
            for (Piece piece : best) {
                long[] form = new long[piece.body().width];
                form[column] = sign;
                if (Optimiser.descendsForever(piece.lifted(), form, column, budget)) {
                    throw new IllegalArgumentException(
                            "the set is unbounded, so it has no lexicographic " + (sign > 0 ? "minimum" : "maximum"));
                }
                Simplifier.addSimplified(beatenBy(piece, column, sign), beaten, budget);
            }
            best = Coalescer.coalesce(Difference.subtract(best, Projection.explicit(beaten, budget), budget), budget);
        }
        return best;
    }

    private static Piece beatenBy(Piece piece, int column, int sign) {
        int free = piece.free();
        int rival = free + 1;
        int[] places = Rows.shift(1 + free, 0, 0);
        for (int later = column; later <= free; later++) {
            places[later] = later == column ? rival : -1;
        }
        Piece rivals = piece.rearrange(places, rival);
        long[] worse = new long[rivals.body().width];
        worse[0] = -1;
        worse[column] = sign;
        worse[rival] = -sign;
        int[] hidden = Rows.shift(1 + rival, 0, 0);
        hidden[rival] = -1;
        return rivals.with(rivals.body().and(worse)).rearrange(hidden, free);
    }
}
