package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A set of pairs of integer tuples, an input and an output, that may depend on parameters. As with sets, parameters
 * are matched by name and dimensions by position. A result's output that has the name of an input gains a prime.
 */
public final class Relation {
    private final IntegerSet pairs;
    private final int inputCount;

    private Relation(IntegerSet pairs, int inputCount) {
        this.pairs = pairs;
        this.inputCount = inputCount;
    }

    /** The pairs for which some values of the existentials satisfy all the constraints. Other names are parameters. */
    public static Relation of(
            List<String> inputs, List<String> outputs, List<String> existentials, List<Constraint> constraints) {
        return of(IntegerSet.of(Lists.concat(inputs, outputs), existentials, constraints), inputs.size());
    }

    /** Reads the first dimensions of a set as the input, and the others as the output. */
    public static Relation of(IntegerSet pairs, int inputCount) {
        if (inputCount < 0 || inputCount > pairs.dimensions().size()) {
            throw new IllegalArgumentException(
                    "the dimensions " + pairs.dimensions() + " cannot give " + inputCount + " inputs");
        }
        return new Relation(pairs, inputCount);
    }

    public static Relation empty(List<String> inputs, List<String> outputs) {
        return new Relation(IntegerSet.empty(Lists.concat(inputs, outputs)), inputs.size());
    }

    /** Relates each tuple to itself. */
    public static Relation identity(List<String> inputs) {
        List<String> names = Space.renaming(inputs, inputs).dimensions();
        List<Constraint> equalities = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            equalities.add(Constraint.equal(Affine.variable(names.get(i)), Affine.variable(inputs.get(i))));
        }
        return of(inputs, names, List.of(), equalities);
    }

    /** Reads isl's notation, such as {@code [n] -> { [i] -> [i + 1] : 0 <= i < n }}. Throws {@link NotationError}. */
    public static Relation parse(String text) {
        return NotationParser.relation(text);
    }

    public List<String> inputs() {
        return pairs.dimensions().subList(0, inputCount);
    }

    public List<String> outputs() {
        return pairs.dimensions().subList(inputCount, pairs.dimensions().size());
    }

    public List<String> parameters() {
        return pairs.parameters();
    }

    /** The set of each input followed by its output, in which to count or list the pairs. */
    public IntegerSet pairs() {
        return pairs;
    }

    public IntegerSet domain() {
        return pairs.project(inputs());
    }

    public IntegerSet range() {
        return pairs.project(outputs());
    }

    public Relation inverse() {
        return new Relation(
                pairs.project(Lists.concat(outputs(), inputs())), outputs().size());
    }

    /** The outputs related to some point of the set. */
    public IntegerSet apply(IntegerSet points) {
        return intersectDomain(points).range();
    }

    /** Relates x to z where this relates x to some y, and the next relates that y to z. */
    public Relation andThen(Relation next) {
        Space.requireSameLength(outputs(), next.inputs());
        List<String> parameters = pairs.space().parametersWith(next.pairs.space());
        Space chain = Space.renaming(parameters, Lists.concat(pairs.dimensions(), next.outputs()));
        IntegerSet triples = place(pairs, chain, 0).intersect(place(next.pairs, chain, inputCount));
        List<String> ends = new ArrayList<>(chain.dimensions());
        ends.subList(inputCount, pairs.dimensions().size()).clear();
        Space named = Space.renaming(parameters, Lists.concat(inputs(), next.outputs()));
        return new Relation(place(triples.project(ends), named, 0), inputCount);
    }

    public Relation intersectDomain(IntegerSet points) {
        Space.requireSameLength(inputs(), points.dimensions());
        return restrict(points, 0);
    }

    public Relation intersectRange(IntegerSet points) {
        Space.requireSameLength(outputs(), points.dimensions());
        return restrict(points, inputCount);
    }

    /** Each output minus its input: the distance vectors of a dependence. */
    public IntegerSet distances() {
        Space.requireSameLength(inputs(), outputs());
        List<String> steps = Space.renaming(pairs.dimensions(), inputs()).dimensions();
        List<Constraint> differences = new ArrayList<>();
        for (int i = 0; i < inputCount; i++) {
            Affine difference = distance(i);
            differences.add(Constraint.equal(Affine.variable(steps.get(i)), difference));
        }
        IntegerSet distances =
                of(pairs.dimensions(), steps, List.of(), differences).apply(pairs);
        return place(distances, new Space(parameters(), inputs()), 0);
    }

    /** The output's coordinate less the input's. */
    public Affine distance(int coordinate) {
        return Affine.variable(outputs().get(coordinate)).minus(Affine.variable(inputs().get(coordinate)));
    }

    /** Whether a form in the coordinates is above zero for some pair. */
    public boolean canBePositive(Affine form) {
        return !intersect(List.of(Constraint.atLeast(form, Affine.of(1)))).isEmpty();
    }

    public Relation union(Relation other) {
        return new Relation(pairs.union(matching(other)), inputCount);
    }

    public Relation intersect(Relation other) {
        return new Relation(pairs.intersect(matching(other)), inputCount);
    }

    /** Names that are neither inputs nor outputs are parameters. */
    public Relation intersect(List<Constraint> constraints) {
        return new Relation(pairs.intersect(constraints), inputCount);
    }

    public Relation subtract(Relation other) {
        return new Relation(pairs.subtract(matching(other)), inputCount);
    }

    public Relation complement() {
        return new Relation(pairs.complement(), inputCount);
    }

    public Relation coalesce() {
        return new Relation(pairs.coalesce(), inputCount);
    }

    public Relation bind(Map<String, Long> values) {
        return new Relation(pairs.bind(values), inputCount);
    }

    /** Relates each input to its first output only. Throws IllegalArgumentException if its outputs have no first. */
    public Relation lexicographicMinimum() {
        return new Relation(pairs.optimum(inputCount, 1), inputCount);
    }

    /** Relates each input to its last output only. Throws IllegalArgumentException if its outputs have no last. */
    public Relation lexicographicMaximum() {
        return new Relation(pairs.optimum(inputCount, -1), inputCount);
    }

    public boolean isEmpty() {
        return pairs.isEmpty();
    }

    public boolean isSubsetOf(Relation other) {
        return pairs.isSubsetOf(matching(other));
    }

    public boolean isEqualTo(Relation other) {
        return pairs.isEqualTo(matching(other));
    }

    /** Values of the parameters, inputs and outputs, by name, that make a pair. */
    public Optional<Map<String, Long>> sample() {
        return pairs.sample();
    }

    /** In isl's notation, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return NotationPrinter.print(pairs, List.of(inputs(), outputs()));
    }

    private Relation restrict(IntegerSet points, int firstDimension) {
        Space common = Space.renaming(pairs.space().parametersWith(points.space()), pairs.dimensions());
        return new Relation(pairs.intersect(place(points, common, firstDimension)), inputCount);
    }

    private static IntegerSet place(IntegerSet set, Space target, int firstDimension) {
        return new IntegerSet(target, set.piecesIn(target, firstDimension));
    }

    private IntegerSet matching(Relation other) {
        Space.requireSameLength(inputs(), other.inputs());
        Space.requireSameLength(outputs(), other.outputs());
        return other.pairs;
    }
}
