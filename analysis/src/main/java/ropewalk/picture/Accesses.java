package ropewalk.picture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.cost.Workload;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Share;
import ropewalk.nest.Reference;
import ropewalk.nest.Shape;
import ropewalk.nest.Subscript;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;

/**
 * Which iterations of a picture touch which elements. A subscript that is not affine, or a condition on data, counts
 * wherever it may lead. No list has more than {@value #MOST} entries for one reference.
 */
public record Accesses(NestPicture picture) {
    public static final int MOST = 5000;

    /** What an iteration reads, in the order of the references, and then what it writes. */
    public List<Access> ofIteration(List<Long> iteration) {
        List<String> axes = picture.axes();
        return iteration.size() == axes.size() ? matching(picture.arrays(), equalities(axes, iteration)) : List.of();
    }

    /** The reads and the writes of an element. */
    public List<Access> ofElement(ArrayPicture array, List<Long> element) {
        List<String> indices = array.shape().indices();
        return element.size() == indices.size() ? matching(List.of(array), equalities(indices, element)) : List.of();
    }

    /** The elements that a reference reads in all iterations together. */
    public List<List<Long>> footprint(Reference reference) {
        return elements(reference, List.of(), List.of());
    }

    /** The elements that a reference reads on one rank and that another owns. */
    public List<List<Long>> crossing(Reference reference, int owner, int reader) {
        Optional<Layout> layout = picture.plan().layoutOf(reference.array());
        if (layout.isEmpty()) {
            return List.of();
        }
        Machine machine = picture.plan().machine();
        Share owned = layout.get().template().at(picture.sizes(), machine).shareOf(owner);
        List<String> rounds = new ArrayList<>(owned.rounds("owning"));
        List<Constraint> placed = new ArrayList<>(
                owned.holds(layout.get().ownerOf(reference.shape().element()), "owning"));
        picture.plan().decompositionOf(picture.nest()).ifPresent(spread -> {
            Share run = spread.template().at(picture.sizes(), machine).shareOf(reader);
            rounds.addAll(run.rounds("running"));
            placed.addAll(run.holds(spread.runnerOf(picture.planned()), "running"));
        });
        return elements(reference, rounds, placed);
    }

    private List<List<Long>> elements(Reference reference, List<String> hidden, List<Constraint> given) {
        return points(reference.shape().indices(), hidden, reference.shape(), cases(reference), given);
    }

    private List<Access> matching(List<ArrayPicture> arrays, List<Constraint> given) {
        List<Access> accesses = new ArrayList<>();
        for (Reference reference : picture.nest().references()) {
            arrays.stream()
                    .filter(array -> array.array().equals(reference.array()))
                    .forEach(array -> accesses.addAll(pairs(array, reference, cases(reference), given)));
        }
        arrays.stream()
                .filter(ArrayPicture::isResult)
                .forEach(array -> accesses.addAll(pairs(array, null, List.of(written(array.shape())), given)));
        return accesses;
    }

    private List<Access> pairs(
            ArrayPicture array, @Nullable Reference reference, List<List<Constraint>> cases, List<Constraint> given) {
        List<String> axes = picture.axes();
        return points(Lists.concat(axes, array.shape().indices()), List.of(), array.shape(), cases, given).stream()
                .map(point -> new Access(
                        point.subList(0, axes.size()), array, point.subList(axes.size(), point.size()), reference))
                .toList();
    }

    /** The values of some coordinates for which an iteration and an element meet one of the cases. */
    private List<List<Long>> points(
            List<String> listed,
            List<String> hidden,
            Shape shape,
            List<List<Constraint>> cases,
            List<Constraint> given) {
        Workload work = picture.workload();
        List<String> unlisted = Stream.of(work.iterators(), picture.nest().iterators(), hidden)
                .flatMap(List::stream)
                .filter(name -> !listed.contains(name))
                .distinct()
                .toList();
        List<Constraint> always = Lists.concat(Lists.concat(work.bounds(), shape.constraints()), given);
        return cases.stream()
                .map(one -> IntegerSet.of(listed, unlisted, Lists.concat(always, one)))
                .flatMap(set -> set.bind(picture.sizes().valuesOf(set.parameters()))
                        .points()
                        .limit(MOST))
                .map(point -> Arrays.stream(point).boxed().toList())
                .distinct()
                .limit(MOST)
                .toList();
    }

    /** One case for each alternative of the guard and each piece of each subscript. */
    private static List<List<Constraint>> cases(Reference reference) {
        List<List<Constraint>> cases = reference.guard();
        for (int dimension = 0; dimension < reference.subscripts().size(); dimension++) {
            Affine index = Affine.variable(Shape.index(dimension));
            if (reference.subscripts().get(dimension) instanceof Subscript.Traced traced) {
                cases = cases.stream()
                        .flatMap(before -> traced.pieces().stream()
                                .map(piece -> Lists.concat(
                                        Lists.concat(before, piece.conditions()),
                                        List.of(Constraint.equal(index, piece.value())))))
                        .toList();
            }
        }
        return cases;
    }

    /** A forall writes at its own indices. */
    private List<Constraint> written(Shape shape) {
        return IntStream.range(0, Math.min(shape.rank(), picture.nest().depth()))
                .mapToObj(level -> Constraint.equal(
                        shape.element().get(level),
                        Affine.variable(picture.nest().iterators().get(level))))
                .toList();
    }

    private static List<Constraint> equalities(List<String> names, List<Long> values) {
        return IntStream.range(0, names.size())
                .mapToObj(k -> Constraint.equal(Affine.variable(names.get(k)), Affine.of(values.get(k))))
                .toList();
    }
}
