package ropewalk.transfer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Share;
import ropewalk.nest.Shape;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;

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
        return parts.stream()
                .map(part -> IntegerSet.of(
                        shape.indices(),
                        joined(part.existentials(), part.reader().isEmpty() ? List.of() : share.rounds("reading")),
                        joined(part.constraints(), shape.constraints(), share.holds(part.reader(), "reading"))))
                .toList();
    }

    /** The sizes that the set depends on, in a fixed order. */
    public List<String> symbols() {
        Set<String> indices = Set.copyOf(shape.indices());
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
                                joined(
                                        part.existentials(),
                                        part.names()
                                                .filter(freed::contains)
                                                .distinct()
                                                .toList()),
                                part.constraints(),
                                part.reader()))
                        .toList());
    }

    @SafeVarargs
    static <T> List<T> joined(Collection<T>... lists) {
        List<T> all = new ArrayList<>();
        for (Collection<T> list : lists) {
            all.addAll(list);
        }
        return all;
    }
}
