package ropewalk.nest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Lists;
import ropewalk.types.Type;

/**
 * Follows integer and boolean expressions back through their definitions, to affine forms in the iterators and the
 * sizes. An empty list of pieces means that an expression is not affine.
 */
final class Tracer {
    /** Affine forms do not wrap, as integers do. With coefficients this small, indices of real arrays never wrap. */
    private static final long LARGEST_COEFFICIENT = 64;

    private static final int MOST_PIECES = 9;

    private static final int MOST_COMPARISONS = 400;

    /** Subscripts applied to an array that was made outside the statement. */
    record Path(Variable array, List<Expr> subscripts) {}

    private record Definition(Expr value, Region region) {}

    private final Facts facts;
    private final Set<Variable> inside;
    private final Map<Variable, Definition> definitions = new HashMap<>();
    private final Map<Variable, List<Piece>> traced = new HashMap<>();
    private int comparisons;

    /** A tracer for one statement, which introduces the variables {@code inside}. */
    Tracer(Facts facts, Set<Variable> inside) {
        this.facts = facts;
        this.inside = inside;
    }

    void define(Variable variable, Expr value, Region region) {
        definitions.put(variable, new Definition(value, region));
    }

    void defineIterator(Variable index, String name) {
        traced.put(index, Piece.only(Affine.variable(name)));
    }

    /** The expression, or what the variable that it is was defined as. */
    Expr resolved(Expr expression) {
        Definition definition = expression instanceof Variable variable ? definitions.get(variable) : null;
        return definition == null ? expression : resolved(definition.value());
    }

    Optional<Path> path(Expr expression) {
        Expr meant = resolved(expression);
        if (meant instanceof Variable array) {
            return inside.contains(array)
                            || !(array.type() instanceof Type.ArrayOf || array.type() instanceof Type.StreamOf)
                    ? Optional.empty()
                    : Optional.of(new Path(array, List.of()));
        } else if (meant instanceof Expr.Apply element && Exprs.is(meant, Primitive.ELEMENT)) {
            return path(element.operand(0))
                    .map(row -> new Path(row.array(), Lists.concat(row.subscripts(), List.of(element.operand(1)))));
        }
        return Optional.empty();
    }

    Optional<Affine> affine(Expr expression, Region region) {
        List<Piece> pieces = pieces(expression, region);
        return pieces.size() == 1 && pieces.get(0).conditions().isEmpty()
                ? Optional.of(pieces.get(0).value())
                : Optional.empty();
    }

    /**
     * The range of a loop. An inferred upper bound differs from the real one when the array is empty, so it is used only
     * here, for a loop over all of the array, which is empty either way.
     */
    Optional<Extent> extent(Expr low, Expr high, Region region) {
        if (resolved(low) instanceof Expr.Apply from
                && resolved(high) instanceof Expr.Apply to
                && from.operation() == Primitive.LOWER_BOUND
                && to.operation() == Primitive.UPPER_BOUND
                && Exprs.same(from.operand(0), to.operand(0))) {
            return extentOf(from.operand(0), region);
        }
        return affine(low, region).flatMap(first -> affine(high, region).map(last -> new Extent(first, last)));
    }

    private Optional<Extent> extentOf(Expr array, Region region) {
        return path(array).flatMap(path -> {
            List<Extent> exact = facts.exactExtents(path.array());
            int dimension = path.subscripts().size();
            if (dimension >= exact.size()) {
                return Optional.empty();
            }
            Map<String, Affine> indices = new HashMap<>();
            Extent extent = exact.get(dimension);
            for (int k = 0; k < dimension; k++) {
                String index = Shape.index(k);
                Optional<Affine> subscript = affine(path.subscripts().get(k), region);
                if (subscript.isPresent()) {
                    indices.put(index, subscript.get());
                } else if (extent.mentions(List.of(index))) {
                    return Optional.empty();
                }
            }
            return Optional.of(extent.substitute(indices));
        });
    }

    List<Piece> pieces(Expr expression, Region region) {
        if (expression.type() != Type.Scalar.INTEGER) {
            return List.of();
        } else if (expression instanceof Variable variable) {
            return piecesOf(variable);
        } else if (!(expression instanceof Expr.Apply apply)) {
            return Piece.only(Affine.of(Exprs.valueOf(expression).orElseThrow()));
        } else {
            List<Piece> pieces =
                    apply.operation() instanceof Primitive primitive ? piecesOf(primitive, apply, region) : List.of();
            boolean usable = pieces.size() <= MOST_PIECES && pieces.stream().allMatch(piece -> isModest(piece.value()));
            boolean plain =
                    usable && pieces.size() == 1 && pieces.get(0).conditions().isEmpty();
            if (!plain && Exprs.isHarmless(apply) && Collections.disjoint(Trees.free(apply), inside)) {
                return Piece.only(facts.symbols().of(new Symbol.Value(Exprs.withoutSpans(apply))));
            }
            return usable ? pieces : List.of();
        }
    }

    private List<Piece> piecesOf(Variable variable) {
        if (!inside.contains(variable)) {
            return Piece.only(facts.valueOf(variable));
        }
        Definition definition = definitions.get(variable);
        if (definition != null && !traced.containsKey(variable)) {
            traced.put(variable, pieces(definition.value(), definition.region()));
        }
        return traced.getOrDefault(variable, List.of());
    }

    private List<Piece> piecesOf(Primitive primitive, Expr.Apply apply, Region region) {
        return switch (primitive) {
            case ADD -> combine(apply, region, (a, b) -> Piece.only(a.plus(b)));
            case SUBTRACT -> combine(apply, region, (a, b) -> Piece.only(a.minus(b)));
            case MULTIPLY -> combine(apply, region, Pieces::product);
            case MINIMUM -> combine(apply, region, (a, b) -> Pieces.split(a, b, a, b));
            case MAXIMUM -> combine(apply, region, (a, b) -> Pieces.split(a, b, b, a));
            case MODULO -> combine(apply, region, (a, b) -> Pieces.wrapped(a, b, region));
            case NEGATE ->
                Pieces.combine(
                        Piece.only(Affine.of(0)),
                        pieces(apply.operand(0), region),
                        (zero, a) -> Piece.only(a.negate()));
            case ABSOLUTE ->
                Pieces.combine(
                        Piece.only(Affine.of(0)),
                        pieces(apply.operand(0), region),
                        (zero, a) -> Pieces.split(zero, a, a, a.negate()));
            case CHOOSE -> chosen(apply, region);
            case LOWER_BOUND ->
                extentOf(apply.operand(0), region)
                        .map(extent -> Piece.only(extent.low()))
                        .orElse(List.of());
            case UPPER_BOUND, SIZE -> ownBound(apply, region);
            default -> List.of();
        };
    }

    private List<Piece> ownBound(Expr.Apply query, Region region) {
        Optional<Path> whole =
                path(query.operand(0)).filter(path -> path.subscripts().isEmpty());
        if (whole.isEmpty()) {
            return List.of();
        }
        Affine high = facts.box(whole.get().array(), 0).high();
        Affine low = extentOf(query.operand(0), region).orElseThrow().low();
        return Piece.only(query.operation() == Primitive.SIZE ? high.minus(low).plus(1) : high);
    }

    private List<Piece> combine(Expr.Apply apply, Region region, BiFunction<Affine, Affine, List<Piece>> operation) {
        return Pieces.combine(pieces(apply.operand(0), region), pieces(apply.operand(1), region), operation);
    }

    /** Where the condition depends on data, the pieces of the two arms overlap: either may be read. */
    private List<Piece> chosen(Expr.Apply choice, Region region) {
        List<Piece> all = new ArrayList<>();
        for (int arm = 1; arm <= 2; arm++) {
            Region taken = assume(region, choice.operand(0), arm == 1);
            List<Piece> values = pieces(choice.operand(arm), taken);
            if (values.isEmpty()) {
                return List.of();
            }
            for (List<Constraint> conditions : taken.alternatives()) {
                values.forEach(
                        value -> all.add(new Piece(Lists.concat(conditions, value.conditions()), value.value())));
            }
        }
        return all;
    }

    /** A part of the region that holds every iteration in which the condition has this truth. */
    Region assume(Region region, Expr condition, boolean truth) {
        return Region.deferred(() -> {
            if (!(resolved(condition) instanceof Expr.Apply test && test.operation() instanceof Primitive primitive)
                    || comparisons++ > MOST_COMPARISONS) {
                return region;
            }
            return switch (primitive) {
                case NOT -> assume(region, test.operand(0), !truth);
                case AND, OR ->
                    (primitive == Primitive.AND) == truth
                            ? assume(assume(region, test.operand(0), truth), test.operand(1), truth)
                            : region.unionOf(List.of(
                                    assume(region, test.operand(0), truth), assume(region, test.operand(1), truth)));
                case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL -> compared(region, primitive, test, truth);
                default -> region;
            };
        });
    }

    private Region compared(Region region, Primitive relation, Expr.Apply test, boolean truth) {
        List<Piece> differences = combine(test, region, (a, b) -> Piece.only(a.minus(b)));
        if (differences.isEmpty()) {
            return region;
        }
        boolean below = (relation != Primitive.EQUAL) == truth;
        boolean equal = (relation == Primitive.EQUAL || relation == Primitive.LESS_EQUAL) == truth;
        boolean above = (relation == Primitive.NOT_EQUAL) == truth;
        List<Region> parts = new ArrayList<>();
        for (Piece difference : differences) {
            Region where = region.where(difference.conditions());
            if (below) {
                parts.add(where.where(List.of(Constraint.atMost(difference.value(), Affine.of(equal ? 0 : -1)))));
            }
            if (above) {
                parts.add(where.where(List.of(Constraint.atLeast(difference.value(), Affine.of(equal ? 0 : 1)))));
            }
            if (!below && !above) {
                parts.add(where.where(List.of(Constraint.equal(difference.value(), Affine.of(0)))));
            }
        }
        return region.unionOf(parts);
    }

    private static boolean isModest(Affine form) {
        return form.constant() == (int) form.constant()
                && form.variables().stream().allMatch(name -> Math.abs(form.coefficient(name)) <= LARGEST_COEFFICIENT);
    }
}
