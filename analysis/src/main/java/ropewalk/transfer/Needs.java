package ropewalk.transfer;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Share;
import ropewalk.nest.Shape;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;

/** The elements of one array that a rank is about to read: the union of some parts, within the array's shape. */
public record Needs(Shape shape, List<Part> parts) {
    /**
     * The elements for which some values of the existential variables meet the constraints.
     *
     * @param reader the virtual processor that reads each; empty when every rank reads them all
     */
    public record Part(List<String> existentials, List<Constraint> constraints, List<Coordinate> reader) {
        Stream<String> names() {
            return Stream.concat(
                            constraints.stream().map(Constraint::expression),
                            reader.stream().map(Coordinate::numerator))
                    .flatMap(form -> form.variables().stream());
        }
    }

    public static Needs all(Shape shape) {
        return new Needs(shape, List.of(new Part(List.of(), List.of(), List.of())));
    }

    /** What the rank with this share reads. */
    public IntegerSet of(Share share) {
        return sets(share).stream().reduce(IntegerSet.empty(shape.indices()), IntegerSet::union);
    }

    /** The same, as one convex set for each part. */
    public List<IntegerSet> sets(Share share) {
        return parts.stream().map(part -> set(part, share, shape.constraints())).toList();
    }

    /** What {@link #of} holds, and perhaps elements outside the array: its bounds appear only where nothing else limits an index. */
    public IntegerSet unclipped(Share share) {
        return parts.stream()
                .map(part -> set(part, share, missingLimits(part, share)))
                .reduce(IntegerSet.empty(shape.indices()), IntegerSet::union);
    }

    /** The parts of {@link #unclipped} with their existential variables as leading dimensions, so that nothing is projected. */
    public List<IntegerSet> unprojected(Share block) {
        return parts.stream()
                .map(part -> IntegerSet.of(
                        Lists.concat(part.existentials(), shape.indices()),
                        List.of(),
                        Lists.concat(
                                part.constraints(), missingLimits(part, block), block.holds(part.reader(), "reading"))))
                .toList();
    }

    private List<Constraint> missingLimits(Part part, Share share) {
        return IntStream.range(0, shape.rank())
                .filter(dimension -> !limits(part, share, dimension))
                .mapToObj(dimension ->
                        shape.extents().get(dimension).holds(shape.element().get(dimension)))
                .flatMap(List::stream)
                .toList();
    }

    private IntegerSet set(Part part, Share share, List<Constraint> bounds) {
        return IntegerSet.of(
                shape.indices(),
                Lists.concat(part.existentials(), part.reader().isEmpty() ? List.of() : share.rounds("reading")),
                Lists.concat(part.constraints(), bounds, share.holds(part.reader(), "reading")));
    }

    /** Whether there is no direction in which one can go on for ever within the part while an index changes. */
    private boolean limits(Part part, Share share, int dimension) {
        List<String> unknowns = Lists.concat(shape.indices(), part.existentials());
        List<Constraint> directions = Lists.concat(part.constraints(), share.holds(part.reader(), "reading")).stream()
                .map(constraint -> new Constraint(
                        unknowns.stream()
                                .map(name -> Affine.variable(name)
                                        .times(constraint.expression().coefficient(name)))
                                .reduce(Affine.of(0), Affine::plus),
                        constraint.equality()))
                .toList();
        Affine index = shape.element().get(dimension);
        return Stream.of(index, index.negate())
                .allMatch(step -> IntegerSet.of(
                                List.of(),
                                List.of(),
                                Lists.concat(directions, List.of(Constraint.atLeast(step, Affine.of(1)))))
                        .isEmpty());
    }

    /** The sizes that the set depends on, in a fixed order. */
    public List<String> symbols() {
        Set<String> indices = Set.copyOf(Lists.concat(shape.indices(), shape.actualBounds()));
        Stream<String> inShape = shape.constraints().stream().flatMap(bound -> bound.expression().variables().stream());
        Stream<String> inParts = parts.stream()
                .flatMap(
                        part -> part.names().filter(name -> !part.existentials().contains(name)));
        return Stream.concat(inParts, inShape)
                .filter(name -> !indices.contains(name))
                .distinct()
                .toList();
    }

    /** What is needed for any value at all of the sizes that pass the test. */
    public Needs overAll(Predicate<String> varying) {
        Set<String> freed = symbols().stream().filter(varying).collect(Collectors.toSet());
        return new Needs(
                shape,
                parts.stream()
                        .map(part -> new Part(
                                Lists.concat(
                                        part.existentials(),
                                        part.names()
                                                .filter(freed::contains)
                                                .distinct()
                                                .toList()),
                                part.constraints(),
                                part.reader()))
                        .toList());
    }
}
