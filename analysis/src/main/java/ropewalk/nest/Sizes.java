package ropewalk.nest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Range;
import ropewalk.types.Type;

/**
 * A plausible value for every symbol, for costs, pictures and generated input. Generated code never depends on these.
 * An integer input has the value that the user gave or else the fallback, a loop counter is taken halfway, and an input
 * array is just large enough for what the program reads.
 */
public final class Sizes {
    private final Outline outline;
    private final Map<String, Long> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final long fallback;
    private final Map<Symbol, Long> values = new HashMap<>();
    private final Set<Symbol> pending = new HashSet<>();

    public Sizes(Outline outline, Map<String, Long> given, long fallback) {
        this.outline = outline;
        this.given.putAll(given);
        this.fallback = fallback;
    }

    /** The extent of whatever has no known one: the first integer input's value. */
    public long typical() {
        return Math.max(1, integerInputs().values().stream().findFirst().orElse(given.getOrDefault("n", fallback)));
    }

    /** The value of each integer input, by name. */
    public Map<String, Long> integerInputs() {
        Map<String, Long> inputs = new LinkedHashMap<>();
        outline.inputs().stream()
                .filter(input -> input.type() == Type.Scalar.INTEGER)
                .forEach(input -> inputs.put(input.name(), given.getOrDefault(input.name(), fallback)));
        return inputs;
    }

    /** The bounds in each dimension of each input that is an array of scalars, by name. */
    public Map<String, List<Range>> arrayInputs() {
        Map<String, List<Range>> inputs = new LinkedHashMap<>();
        for (Variable input : outline.inputs()) {
            for (int dimension = 0; dimension < Shape.rankOf(input.type()); dimension++) {
                inputs.computeIfAbsent(input.name(), name -> new ArrayList<>())
                        .add(new Range(
                                valueOf(new Symbol.Bound(input, dimension, false)),
                                valueOf(new Symbol.Bound(input, dimension, true))));
            }
        }
        return inputs;
    }

    public long valueOf(String name) {
        return valueOf(outline.symbols().meaning(name));
    }

    public long valueOf(Affine form) {
        return form.evaluate(valuesOf(form.variables()));
    }

    public Map<String, Long> valuesOf(Iterable<String> names) {
        Map<String, Long> found = new HashMap<>();
        names.forEach(name -> found.put(name, valueOf(name)));
        return found;
    }

    /** The set with these values for its parameters. */
    public IntegerSet bind(IntegerSet set) {
        return set.bind(valuesOf(set.parameters()));
    }

    private synchronized long valueOf(Symbol symbol) {
        Long known = values.get(symbol);
        if (known != null) {
            return known;
        } else if (!pending.add(symbol)) {
            return symbol instanceof Symbol.Bound bound && !bound.upper() ? 1 : typical();
        }
        try {
            long value = symbol instanceof Symbol.Bound bound
                    ? boundOf(bound)
                    : evaluate(((Symbol.Value) symbol).expression());
            values.put(symbol, value);
            return value;
        } finally {
            pending.remove(symbol);
        }
    }

    private long evaluate(Expr expression) {
        if (expression instanceof Variable variable) {
            Expr definition = outline.definitions().get(variable);
            long guess = outline.inputs().contains(variable) ? fallback : (typical() + 1) / 2;
            return given.containsKey(variable.name()) || definition == null
                    ? given.getOrDefault(variable.name(), guess)
                    : valueOf(new Symbol.Value(definition));
        } else if (!(expression instanceof Expr.Apply apply && apply.operation() instanceof Primitive primitive)) {
            return Exprs.valueOf(expression).orElse(typical());
        } else if (apply.operands().size() == 1
                && apply.operand(0) instanceof Variable array
                && Shape.rankOf(array.type()) > 0) {
            long low = valueOf(new Symbol.Bound(array, 0, false));
            long high = valueOf(new Symbol.Bound(array, 0, true));
            return primitive == Primitive.LOWER_BOUND
                    ? low
                    : primitive == Primitive.UPPER_BOUND ? high : high - low + 1;
        } else if (apply.operands().size() != 2 || apply.operand(0).type() != Type.Scalar.INTEGER) {
            return typical();
        } else {
            int left = (int) evaluate(apply.operand(0));
            int right = (int) evaluate(apply.operand(1));
            return switch (primitive) {
                case ADD -> left + right;
                case SUBTRACT -> left - right;
                case MULTIPLY -> Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, (long) left * right));
                case DIVIDE -> right == 0 ? left : left / right;
                case MODULO -> right == 0 ? left : Math.floorMod(left, right);
                case MINIMUM -> Math.min(left, right);
                case MAXIMUM -> Math.max(left, right);
                default -> typical();
            };
        }
    }

    private long boundOf(Symbol.Bound bound) {
        for (Variable origin : outline.originsOf(bound.array())) {
            Shape shape = outline.shapes().get(origin);
            if (outline.inputs().contains(origin) && shape != null) {
                return footprint(origin, bound);
            } else if (shape != null) {
                Extent extent = Extent.of(shape.element().get(bound.dimension()), shape.indices(), shape.extents());
                return valueOf(bound.upper() ? extent.high() : extent.low());
            }
        }
        return bound.upper() ? typical() : 1;
    }

    private long footprint(Variable input, Symbol.Bound bound) {
        List<Range> ranges = new ArrayList<>();
        for (Site site : outline.sites()) {
            List<String> iterators = site instanceof Site.OfNest at ? at.nest().iterators() : List.of();
            List<Reference> references = site instanceof Site.OfNest at
                    ? at.nest().references()
                    : site instanceof Site.Reading reading ? reading.references() : List.of();
            references.stream()
                    .filter(reference -> outline.originsOf(reference.array()).contains(input))
                    .forEach(reference -> ranges.addAll(reached(reference, bound.dimension(), iterators)));
        }
        Stream<Long> ends = ranges.stream().map(bound.upper() ? Range::max : Range::min);
        return ends.reduce(bound.upper() ? Math::max : Math::min).orElse(bound.upper() ? typical() : 1);
    }

    private List<Range> reached(Reference reference, int dimension, List<String> iterators) {
        Range usual = new Range(1, typical());
        if (!(reference.subscripts().get(dimension) instanceof Subscript.Traced subscript)) {
            return List.of(usual);
        }
        List<Range> ranges = new ArrayList<>();
        Affine index = Affine.variable(Shape.index(0));
        for (Piece piece : subscript.pieces()) {
            for (List<Constraint> guard : reference.guard()) {
                List<Constraint> all = new ArrayList<>(guard);
                all.addAll(piece.conditions());
                all.add(Constraint.equal(index, piece.value()));
                IntegerSet indices = IntegerSet.of(List.of(Shape.index(0)), iterators, all);
                boolean certain = indices.parameters().stream()
                        .allMatch(name -> outline.symbols().meaning(name).variables().stream()
                                .allMatch(this::isFixedByInput));
                boolean bounded = piece.value().variables().stream()
                        .allMatch(name -> !iterators.contains(name)
                                || guard.stream()
                                                .filter(c -> c.expression().coefficient(name) != 0)
                                                .count()
                                        > 1);
                Optional<Range> range = certain && bounded ? bind(indices).range(index) : Optional.of(usual);
                range.ifPresent(ranges::add);
            }
        }
        return ranges;
    }

    private boolean isFixedByInput(Variable variable) {
        Expr definition = outline.definitions().get(variable);
        return variable.type() == Type.Scalar.INTEGER
                && (outline.inputs().contains(variable)
                        || (definition != null
                                && Trees.free(definition).stream().allMatch(this::isFixedByInput)));
    }
}
