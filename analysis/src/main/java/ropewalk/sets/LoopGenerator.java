package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/**
 * Turns a set into loops that visit its points, for any values of its parameters. A context is a list of facts about
 * the parameters, which the code relies on without testing them. An unbounded set is refused with
 * IllegalArgumentException, and an empty one gives an empty sequence.
 */
public final class LoopGenerator {
    private final Space space;
    private final Polyhedron context;
    private final List<Piece> pieces;
    private final Budget budget = new Budget();

    private LoopGenerator(IntegerSet set, List<Constraint> facts) {
        for (Constraint fact : facts) {
            for (String name : fact.expression().variables()) {
                if (set.dimensions().contains(name)) {
                    throw new IllegalArgumentException("the context " + fact + " mentions the dimension " + name);
                }
            }
        }
        IntegerSet restricted = set.intersect(facts);
        space = restricted.space();
        context = Space.polyhedron(facts, space.names());
        pieces = Coalescer.coalesce(restricted.pieces(), budget);
        for (Piece piece : pieces) {
            for (int column = firstDimension(); column <= space.size(); column++) {
                if (!isBounded(piece, column)) {
                    throw new IllegalArgumentException(
                            "the set is unbounded in " + space.names().get(column - 1) + ", so no loop can scan it");
                }
            }
        }
    }

    public static LoopTree scan(IntegerSet set) {
        return scan(set, List.of());
    }

    /**
     * Visits each point once: a single piece in lexicographic order, and several pieces one after another. One piece
     * without existentials gives one loop for each dimension, with step 1, inside at most one guard.
     */
    public static LoopTree scan(IntegerSet set, List<Constraint> context) {
        return new LoopGenerator(set, context).scan();
    }

    public static LoopTree cover(IntegerSet set) {
        return cover(set, List.of());
    }

    /** Visits each point at least once, and nothing else. The code is shorter, as overlapping pieces are not split. */
    public static LoopTree cover(IntegerSet set, List<Constraint> context) {
        return new LoopGenerator(set, context).cover();
    }

    private LoopTree scan() {
        boolean alreadyDisjoint = pieces.size() == 1 && pieces.get(0).isExplicit();
        List<Piece> parts = alreadyDisjoint ? pieces : Coalescer.coalesce(Difference.disjoint(pieces, budget), budget);
        if (pieces.size() > 1 || parts.size() <= 1) {
            return nests(parts, firstDimension(), context);
        }
        // One piece fell into cases. To keep its order, loops run over its shadow and the cases are tested inside.
        Piece piece = pieces.get(0);
        Polyhedron shadow = piece.lifted();
        for (int column = shadow.width - 1; column > space.size(); column--) {
            shadow = LoopNest.project(shadow, column, budget);
        }
        shadow = shadow.moved(Rows.shift(shadow.width, 0, 0), 1 + space.size());
        LoopTree cases = nests(parts, 1 + space.size(), context.and(shadow));
        return nest(new Piece(space.size(), List.of(), shadow), firstDimension(), context, cases);
    }

    private LoopTree cover() {
        List<Piece> parts = new ArrayList<>();
        for (Piece piece : pieces) {
            boolean bounded = true;
            for (int column = piece.firstExistential(); column < piece.body().width; column++) {
                bounded &= isBounded(piece, column);
            }
            parts.addAll(bounded ? List.of(piece) : Projection.explicit(List.of(piece), budget));
        }
        return nests(parts, firstDimension(), context);
    }

    private LoopTree nests(List<Piece> parts, int firstLoop, Polyhedron known) {
        List<Affine> point = new ArrayList<>();
        for (String dimension : space.dimensions()) {
            point.add(Affine.variable(dimension));
        }
        List<LoopTree> nests = new ArrayList<>();
        for (Piece part : parts) {
            nests.add(nest(part, firstLoop, known, new LoopTree.Visit(point)));
        }
        return nests.size() == 1 ? nests.get(0) : new LoopTree.Sequence(nests);
    }

    private LoopTree nest(Piece piece, int firstLoop, Polyhedron known, LoopTree body) {
        return new LoopNest(piece, space.names(), firstLoop, known, budget).around(body);
    }

    private int firstDimension() {
        return 1 + space.parameters().size();
    }

    private boolean isBounded(Piece piece, int column) {
        Polyhedron lifted = piece.lifted();
        long[] form = Rows.unit(lifted.width, column);
        return !Optimiser.descendsForever(lifted, form, firstDimension(), budget)
                && !Optimiser.descendsForever(lifted, Rows.negate(form), firstDimension(), budget);
    }
}
