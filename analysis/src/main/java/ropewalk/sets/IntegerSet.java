package ropewalk.sets;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * A set of integer tuples that may depend on parameters: a union of pieces, each a conjunction of affine constraints
 * with existential variables. Between two sets, parameters are matched by name and dimensions by position; the result
 * has the dimension names of the first. Compare sets with {@link #isEqualTo}.
 */
public final class IntegerSet {
    private final Space space;

    /** Simplified, but not necessarily disjoint or free of empty ones. */
    private final List<Piece> pieces;

    IntegerSet(Space space, List<Piece> pieces) {
        this.space = space;
        this.pieces = pieces;
    }

    /** The tuples for which some values of the existentials satisfy all the constraints. Other names are parameters. */
    public static IntegerSet of(List<String> dimensions, List<String> existentials, List<Constraint> constraints) {
        List<String> bound = requireDistinct(Lists.concat(dimensions, existentials));
        List<String> parameters = new ArrayList<>();
        for (Constraint constraint : constraints) {
            for (String name : constraint.expression().variables()) {
                if (!bound.contains(name) && !parameters.contains(name)) {
                    parameters.add(name);
                }
            }
        }
        Space space = new Space(parameters, dimensions);
        Polyhedron body = Space.polyhedron(constraints, Lists.concat(parameters, bound));
        List<Piece> pieces = new ArrayList<>();
        Simplifier.addSimplified(new Piece(space.size(), List.of(), body), pieces, new Budget());
        return new IntegerSet(space, pieces);
    }

    public static IntegerSet empty(List<String> dimensions) {
        return new IntegerSet(new Space(List.of(), requireDistinct(dimensions)), List.of());
    }

    public static IntegerSet universe(List<String> dimensions) {
        return of(dimensions, List.of(), List.of());
    }

    /** Reads isl's notation, such as {@code [n] -> { [i, j] : 0 <= j <= i < n }}. Throws {@link NotationError}. */
    public static IntegerSet parse(String text) {
        return NotationParser.set(text);
    }

    public List<String> dimensions() {
        return space.dimensions();
    }

    /** In the order of their first mention. */
    public List<String> parameters() {
        return space.parameters();
    }

    /** How many conjunctions it is written with, which is what an operation on it costs. */
    public int pieceCount() {
        return pieces.size();
    }

    public IntegerSet union(IntegerSet other) {
        Space common = commonSpace(other);
        List<Piece> all = new ArrayList<>(piecesIn(common));
        all.addAll(other.piecesIn(common));
        return new IntegerSet(common, all);
    }

    public IntegerSet intersect(IntegerSet other) {
        Space common = commonSpace(other);
        Budget budget = new Budget();
        List<Piece> others = other.piecesIn(common);
        List<Piece> products = new ArrayList<>();
        for (Piece piece : piecesIn(common)) {
            for (Piece second : others) {
                Piece product = Simplifier.simplify(piece.intersect(second), budget);
                // Only a product of two unions has more pieces than its factors, so only that is worth a search.
                if (product != null && (pieces.size() == 1 || others.size() == 1 || !product.isEmpty(budget))) {
                    products.add(product);
                }
            }
        }
        return new IntegerSet(common, products);
    }

    /** Names that are not dimensions are parameters. */
    public IntegerSet intersect(List<Constraint> constraints) {
        return intersect(of(dimensions(), List.of(), constraints));
    }

    public IntegerSet subtract(IntegerSet other) {
        Space common = commonSpace(other);
        Budget budget = new Budget();
        List<Piece> taken = Projection.explicit(other.piecesIn(common), budget);
        return new IntegerSet(common, Difference.subtract(piecesIn(common), taken, budget));
    }

    public IntegerSet complement() {
        return universe(dimensions()).subtract(this);
    }

    /** Keeps the named dimensions, in the order given, and makes the others existential. */
    public IntegerSet project(List<String> kept) {
        for (String name : requireDistinct(kept)) {
            if (!dimensions().contains(name)) {
                throw new IllegalArgumentException(name + " is not one of the dimensions " + dimensions());
            }
        }
        return regroup(new Space(parameters(), kept));
    }

    /** The same set, described by floors alone. It may have more pieces. */
    public IntegerSet withoutExistentials() {
        return new IntegerSet(space, Projection.explicit(pieces, new Budget()));
    }

    /** The same set, with no empty piece or redundant constraint, and with pieces merged where that is easy to see. */
    public IntegerSet coalesce() {
        return new IntegerSet(space, Coalescer.coalesce(pieces, new Budget()));
    }

    /** The first point, for each value of the parameters. Throws IllegalArgumentException if the points have no first. */
    public IntegerSet lexicographicMinimum() {
        return optimum(0, 1);
    }

    /** The last point, for each value of the parameters. Throws IllegalArgumentException if the points have no last. */
    public IntegerSet lexicographicMaximum() {
        return optimum(0, -1);
    }

    /** Gives some parameters their values. Names that are not parameters are ignored. */
    public IntegerSet bind(Map<String, Long> values) {
        List<String> left = new ArrayList<>();
        List<Piece> fixed = new ArrayList<>(pieces);
        for (int index = 0; index < parameters().size(); index++) {
            Long value = values.get(parameters().get(index));
            if (value == null) {
                left.add(parameters().get(index));
                continue;
            }
            for (int i = 0; i < fixed.size(); i++) {
                fixed.set(i, fixed.get(i).fix(1 + index, value));
            }
        }
        return new IntegerSet(space, fixed).regroup(new Space(left, dimensions()));
    }

    /** Whether there is no point, whatever the parameters. */
    public boolean isEmpty() {
        Budget budget = new Budget();
        for (Piece piece : pieces) {
            if (!piece.isEmpty(budget)) {
                return false;
            }
        }
        return true;
    }

    /** For all values of the parameters. */
    public boolean isSubsetOf(IntegerSet other) {
        return subtract(other).isEmpty();
    }

    /** For all values of the parameters. */
    public boolean isEqualTo(IntegerSet other) {
        return isSubsetOf(other) && other.isSubsetOf(this);
    }

    /** Values of the parameters and the dimensions, by name, that make a point of the set. Small ones are preferred. */
    public Optional<Map<String, Long>> sample() {
        Budget budget = new Budget();
        for (Piece piece : pieces) {
            long[] point = Omega.point(piece.lifted(), budget);
            if (point != null) {
                Map<String, Long> values = new LinkedHashMap<>();
                for (String name : space.names()) {
                    values.put(name, point[1 + values.size()]);
                }
                return Optional.of(Collections.unmodifiableMap(values));
            }
        }
        return Optional.empty();
    }

    /** Needs a bounded set with no parameters left. The time does not grow with the number of points. */
    public BigInteger count() {
        return Counter.count(closedPieces(), new Budget());
    }

    /** The extremes of an expression in the dimensions, or nothing for an empty set. No parameter may be left. */
    public Optional<Range> range(Affine expression) {
        List<Piece> closed = closedPieces();
        long[] form = Space.row(expression, dimensions());
        Budget budget = new Budget();
        OptionalLong least = Optimiser.minimum(closed, form, budget);
        if (least.isEmpty()) {
            return Optional.empty();
        }
        long greatest = -Optimiser.minimum(closed, Rows.negate(form), budget).orElseThrow();
        return Optional.of(new Range(least.getAsLong(), greatest));
    }

    /** No parameter may be left. */
    public boolean contains(long... coordinates) {
        if (coordinates.length != dimensions().size()) {
            throw new IllegalArgumentException(
                    "a point with " + coordinates.length + " coordinates does not fit the dimensions " + dimensions());
        }
        long[] point = Rows.unit(1 + coordinates.length, 0);
        System.arraycopy(coordinates, 0, point, 1, coordinates.length);
        Budget budget = new Budget();
        for (Piece piece : closedPieces()) {
            if (piece.contains(point, budget)) {
                return true;
            }
        }
        return false;
    }

    /** Lazily, in lexicographic order. Needs a bounded set with no parameters left. */
    public Stream<long[]> points() {
        List<Piece> closed = closedPieces();
        if (isEmpty()) {
            return Stream.empty();
        }
        for (String dimension : dimensions()) {
            // Refuses an unbounded set now, and not in the middle of the stream.
            range(Affine.variable(dimension));
        }
        PointIterator iterator = new PointIterator(closed, dimensions().size());
        return StreamSupport.stream(
                Spliterators.spliteratorUnknownSize(iterator, Spliterator.ORDERED | Spliterator.NONNULL), false);
    }

    /** In isl's notation, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return NotationPrinter.print(this, List.of(dimensions()));
    }

    Space space() {
        return space;
    }

    List<Piece> pieces() {
        return pieces;
    }

    /** Optimises the dimensions after the first few, which act as parameters. */
    IntegerSet optimum(int fixedDimensions, int sign) {
        int first = 1 + parameters().size() + fixedDimensions;
        return new IntegerSet(space, Lexicographic.optimum(pieces, first, space.size(), sign, new Budget()));
    }

    /** Matches variables by name, be they parameters or dimensions. Ours that the target lacks become existential. */
    IntegerSet regroup(Space target) {
        List<String> names = target.names();
        int[] places = new int[1 + space.size()];
        int column = 1;
        for (String name : space.names()) {
            places[column++] = names.contains(name) ? 1 + names.indexOf(name) : -1;
        }
        Budget budget = new Budget();
        List<Piece> moved = new ArrayList<>();
        for (Piece piece : pieces) {
            Simplifier.addSimplified(piece.rearrange(places, target.size()), moved, budget);
        }
        return new IntegerSet(target, moved);
    }

    /** Our pieces in a space that has all our parameters, and our dimensions from the given position on. */
    List<Piece> piecesIn(Space target, int firstDimension) {
        if (target.parameters().equals(parameters()) && target.size() == space.size()) {
            return pieces;
        }
        int count = parameters().size();
        int[] places = Rows.shift(1 + space.size(), 1, target.parameters().size() - count + firstDimension);
        for (int index = 0; index < count; index++) {
            places[1 + index] = 1 + target.parameters().indexOf(parameters().get(index));
        }
        List<Piece> moved = new ArrayList<>();
        for (Piece piece : pieces) {
            moved.add(piece.rearrange(places, target.size()));
        }
        return moved;
    }

    private List<Piece> piecesIn(Space target) {
        return piecesIn(target, 0);
    }

    private Space commonSpace(IntegerSet other) {
        Space.requireSameLength(dimensions(), other.dimensions());
        return Space.renaming(space.parametersWith(other.space), dimensions());
    }

    /** The pieces over the dimensions alone. A parameter that no constraint mentions does no harm. */
    private List<Piece> closedPieces() {
        if (parameters().isEmpty()) {
            return pieces;
        }
        for (Piece piece : pieces) {
            for (int index = 0; index < parameters().size(); index++) {
                if (piece.uses(1 + index)) {
                    throw new IllegalArgumentException(
                            "the parameter " + parameters().get(index) + " has no value");
                }
            }
        }
        return regroup(new Space(List.of(), dimensions())).pieces;
    }

    private static List<String> requireDistinct(List<String> names) {
        if (new HashSet<>(names).size() < names.size()) {
            throw new IllegalArgumentException("a name occurs twice in " + names);
        }
        return names;
    }
}
