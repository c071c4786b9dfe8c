package ropewalk.nest;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Lists;

/** Arithmetic on affine forms whose result may come in pieces. There are none where it is not affine. */
final class Pieces {
    private static final int LARGEST_QUOTIENT = 4;

    private Pieces() {}

    static List<Piece> combine(List<Piece> left, List<Piece> right, BiFunction<Affine, Affine, List<Piece>> operation) {
        List<Piece> all = new ArrayList<>();
        for (Piece a : left) {
            for (Piece b : right) {
                List<Piece> results = operation.apply(a.value(), b.value());
                if (results.isEmpty()) {
                    return List.of();
                }
                List<Constraint> both = Lists.concat(a.conditions(), b.conditions());
                results.forEach(result -> all.add(new Piece(Lists.concat(both, result.conditions()), result.value())));
            }
        }
        return all;
    }

    static List<Piece> product(Affine a, Affine b) {
        if (a.isConstant() || b.isConstant()) {
            return Piece.only(a.isConstant() ? b.times(a.constant()) : a.times(b.constant()));
        }
        return List.of();
    }

    /** {@code ifAtMost} where a ≤ b, and {@code otherwise} elsewhere. */
    static List<Piece> split(Affine a, Affine b, Affine ifAtMost, Affine otherwise) {
        return List.of(
                new Piece(List.of(Constraint.atMost(a, b)), ifAtMost),
                new Piece(List.of(Constraint.atLeast(a, b.plus(1))), otherwise));
    }

    /** mod(value, modulus) as one piece for each quotient, when the modulus is positive and the quotient small. */
    static List<Piece> wrapped(Affine value, Affine modulus, Region region) {
        if (!Stream.of(
                        Constraint.atMost(modulus, Affine.of(0)),
                        Constraint.atMost(value.plus(1), modulus.times(-LARGEST_QUOTIENT)),
                        Constraint.atLeast(value, modulus.times(LARGEST_QUOTIENT + 1)))
                .allMatch(outside -> region.where(List.of(outside)).isEmpty())) {
            return List.of();
        }
        List<Piece> pieces = new ArrayList<>();
        for (int quotient = -LARGEST_QUOTIENT; quotient <= LARGEST_QUOTIENT; quotient++) {
            Affine remainder = value.minus(modulus.times(quotient));
            List<Constraint> inRange = new Extent(Affine.of(0), modulus.plus(-1)).holds(remainder);
            if (!region.where(inRange).isEmpty()) {
                pieces.add(new Piece(inRange, remainder));
            }
        }
        return pieces;
    }
}
