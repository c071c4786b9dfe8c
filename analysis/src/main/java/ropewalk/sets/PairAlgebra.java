package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/**
 * Operations on relations from tuples to tuples of the same length, all paid from one budget. A relation is a list of
 * pieces whose free columns are the parameters, the input and the output.
 */
record PairAlgebra(int parameters, int length, Budget budget) {
    int free() {
        return parameters + 2 * length;
    }

    int input(int coordinate) {
        return 1 + parameters + coordinate;
    }

    int output(int coordinate) {
        return input(coordinate) + length;
    }

    List<Piece> coalesce(List<Piece> pieces) {
        return Coalescer.coalesce(pieces, budget);
    }

    List<Piece> union(List<Piece> first, List<Piece> second) {
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() ? second : first;
        }
        List<Piece> both = new ArrayList<>(first);
        both.addAll(second);
        return coalesce(both);
    }

    List<Piece> intersect(List<Piece> first, List<Piece> second) {
        List<Piece> products = new ArrayList<>();
        for (Piece one : first) {
            for (Piece other : second) {
                Simplifier.addSimplified(one.intersect(other), products, budget);
            }
        }
        return coalesce(products);
    }

    List<Piece> andThen(List<Piece> first, List<Piece> second) {
        int[] later = Rows.shift(1 + free(), input(0), length);
        int[] ends = Rows.shift(1 + free() + length, output(length), -length);
        for (int coordinate = 0; coordinate < length; coordinate++) {
            ends[output(coordinate)] = -1;
        }
        List<Piece> chains = new ArrayList<>();
        for (Piece one : first) {
            Piece head = one.rearrange(Rows.shift(1 + free(), 0, 0), free() + length);
            for (Piece other : second) {
                Piece chain = head.intersect(other.rearrange(later, free() + length));
                Simplifier.addSimplified(chain.rearrange(ends, free()), chains, budget);
            }
        }
        return coalesce(chains);
    }

    boolean isSubset(List<Piece> first, List<Piece> second) {
        List<Piece> explicit = Projection.explicit(second, budget);
        return first.stream()
                .allMatch(piece -> Difference.subtract(List.of(piece), explicit, budget).stream()
                        .allMatch(rest -> rest.isEmpty(budget)));
    }

    /** The piece's inputs or outputs, placed at either end of pairs whose other end is free. */
    Piece end(Piece piece, boolean takeOutput, boolean asOutput) {
        int[] places = Rows.shift(1 + free(), 0, 0);
        for (int coordinate = 0; coordinate < length; coordinate++) {
            places[takeOutput ? input(coordinate) : output(coordinate)] = -1;
            places[takeOutput ? output(coordinate) : input(coordinate)] =
                    asOutput ? output(coordinate) : input(coordinate);
        }
        return piece.rearrange(places, free());
    }

    /** The pairs that start in the domain of the steps and end in their range. */
    List<Piece> withinEnds(List<Piece> pairs, List<Piece> steps) {
        List<Piece> domain =
                coalesce(steps.stream().map(step -> end(step, false, false)).toList());
        List<Piece> range =
                coalesce(steps.stream().map(step -> end(step, true, true)).toList());
        return intersect(intersect(pairs, domain), range);
    }

    /** The pairs that agree on so many first coordinates. */
    Piece agreeing(int coordinates) {
        Polyhedron body = new Polyhedron(1 + free());
        for (int coordinate = 0; coordinate < coordinates; coordinate++) {
            body.equalities.add(distance(coordinate));
        }
        return new Piece(free(), List.of(), body);
    }

    /** The lexicographic order, with a piece for each coordinate that can decide it. */
    List<Piece> forwards() {
        List<Piece> levels = new ArrayList<>();
        for (int coordinate = 0; coordinate < length; coordinate++) {
            Piece equal = agreeing(coordinate);
            Piece level = equal.with(equal.body().and(Rows.plus(distance(coordinate), -1)));
            Simplifier.addSimplified(level, levels, budget);
        }
        return levels;
    }

    /** Whether only finitely many steps of the relation fit between the ends of any pair of its closure. */
    boolean hasFinitePaths(List<Piece> steps, List<Piece> closure) {
        for (int coordinate = 0; coordinate < length; coordinate++) {
            long[] grows = Rows.plus(distance(coordinate), -1);
            if (closure.stream()
                    .allMatch(piece -> Omega.implies(piece.lifted(), Rows.resize(grows, piece.body().width), budget))) {
                return true;
            }
        }
        return intersect(closure, List.of(agreeing(length))).isEmpty()
                && steps.stream().allMatch(this::isBounded);
    }

    private boolean isBounded(Piece piece) {
        Polyhedron lifted = piece.lifted();
        for (int column = input(0); column <= free(); column++) {
            long[] form = Rows.unit(lifted.width, column);
            if (Optimiser.descendsForever(lifted, form, input(0), budget)
                    || Optimiser.descendsForever(lifted, Rows.negate(form), input(0), budget)) {
                return false;
            }
        }
        return true;
    }

    /** The output's coordinate less the input's. */
    long[] distance(int coordinate) {
        long[] row = Rows.unit(1 + free(), output(coordinate));
        row[input(coordinate)] = -1;
        return row;
    }
}
