package ropewalk.transfer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.decompose.Locality;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Variable;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Reach;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Piece;
import ropewalk.nest.Reference;
import ropewalk.nest.Shape;
import ropewalk.nest.Subscript;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;
import ropewalk.source.Prose;
import ropewalk.source.Span;

/** Derives transfers from references. */
public final class Transfers {
    /** One way in which a reference can read: the element that it then reads, and when. */
    private record Access(List<Constraint> constraints, List<Affine> element) {}

    private Transfers() {}

    /** What a distributed nest needs of an array; nothing when every read is known to be of an element of the rank's own. */
    public static Optional<Transfer> forNest(Nest nest, Decomposition decomposition, Variable array, Layout layout) {
        List<Coordinate> runner = decomposition.runnerOf(nest);
        boolean sameCuts = layout.settled() && layout.template().equals(decomposition.template());
        Set<Needs.Part> parts = new LinkedHashSet<>();
        Set<Reference> crossing = new LinkedHashSet<>();
        for (Reference reference : nest.referencesTo(array)) {
            List<Constraint> bounds = nest.bounds(Math.max(reference.level(), decomposition.levels()));
            for (Access access : accesses(reference)) {
                if (!sameCuts || !coincide(layout.ownerOf(access.element()), runner)) {
                    parts.add(part(nest.iterators(), Lists.concat(access.constraints(), bounds), runner));
                    crossing.add(reference);
                }
            }
        }
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        boolean halo = sameCuts
                && crossing.stream()
                        .allMatch(reference ->
                                new Locality(nest, reference).holds(layout.matrix(), decomposition.matrix()));
        return Optional.of(new Transfer(
                array,
                layout,
                new Transfer.Readers(decomposition.template(), decomposition.reachOf(nest)),
                new Needs(nest.referencesTo(array).get(0).shape(), List.copyOf(parts)),
                null,
                listed(List.copyOf(crossing), "needs", "need")
                        + (halo ? " a halo from the neighbours." : " the elements that other ranks own."),
                spansOf(crossing)));
    }

    /** The nest's transfer, widened to each rank's whole block of a copy with the layout {@code aligned}. */
    public static Transfer realigning(
            Nest nest, Decomposition decomposition, Variable array, Layout layout, Layout aligned) {
        Shape shape = nest.referencesTo(array).get(0).shape();
        List<Coordinate> owner = aligned.ownerOf(shape.element());
        List<Reach> reach = decomposition.reachOf(nest);
        List<Constraint> withinReach = IntStream.range(0, owner.size())
                .mapToObj(d -> owner.get(d)
                        .between(
                                reach.get(d).extent().low(),
                                reach.get(d).extent().high()))
                .flatMap(List::stream)
                .toList();
        List<Needs.Part> parts = new ArrayList<>(List.of(new Needs.Part(List.of(), withinReach, owner)));
        forNest(nest, decomposition, array, layout)
                .ifPresent(read -> parts.addAll(read.needs().parts()));
        return new Transfer(
                array,
                layout,
                new Transfer.Readers(decomposition.template(), reach),
                new Needs(shape, parts),
                "The plan asks for a copy of " + nest.nameOf(array) + " aligned by D = " + aligned.matrix() + ".");
    }

    /** Sends each rank's partial totals of an output to their owners. */
    public static Transfer accumulating(Nest nest, Decomposition decomposition, Output output, Layout home) {
        Shape shape = Objects.requireNonNull(nest.results().get(output.target()));
        List<Constraint> written = new ArrayList<>(nest.bounds(decomposition.levels()));
        for (int d = 0; d < shape.rank(); d++) {
            written.add(Constraint.equal(
                    shape.element().get(d), Affine.variable(nest.iterators().get(d))));
        }
        return new Transfer(
                output.target(),
                home,
                new Transfer.Readers(decomposition.template(), decomposition.reachOf(nest)),
                new Needs(shape, List.of(part(nest.iterators(), written, decomposition.runnerOf(nest)))),
                ((LoopResult.Reduce) output.term()).reduction(),
                "Each rank's part of " + output.target().name() + " goes to the rank that finishes the iteration.",
                List.of());
    }

    /** What code that every rank runs needs of the array that all these references read. */
    public static Transfer forAllRanks(List<Reference> references, List<String> iterators, Layout layout) {
        List<Needs.Part> parts = references.stream()
                .flatMap(reference -> accesses(reference).stream())
                .map(access -> part(iterators, access.constraints(), List.of()))
                .distinct()
                .toList();
        Reference first = references.get(0);
        return new Transfer(
                first.array(),
                layout,
                null,
                new Needs(first.shape(), parts),
                null,
                listed(references, "is", "are") + " read by code that every rank runs.",
                spansOf(references));
    }

    public static Transfer replicating(Variable array, Shape shape, Layout layout, String purpose) {
        return new Transfer(array, layout, null, Needs.all(shape), purpose);
    }

    /** Gives each rank the elements that it owns under the layout {@code to}. */
    public static Transfer redistributing(Variable array, Shape shape, Layout from, Layout to) {
        return new Transfer(
                array,
                from,
                new Transfer.Readers(to.template(), to.reachOf(shape)),
                new Needs(shape, List.of(new Needs.Part(List.of(), List.of(), to.ownerOf(shape.element())))),
                array.name() + " moves to its new owners, under D = " + to.matrix() + ".");
    }

    private static List<Access> accesses(Reference reference) {
        List<Access> accesses = reference.guard().stream()
                .map(guard -> new Access(guard, List.of()))
                .toList();
        for (int dimension = 0; dimension < reference.subscripts().size(); dimension++) {
            Affine index = Affine.variable(Shape.index(dimension));
            List<Piece> pieces = reference.subscripts().get(dimension) instanceof Subscript.Traced traced
                    ? traced.pieces()
                    : List.of(new Piece(List.of(), index));
            accesses = accesses.stream()
                    .flatMap(access -> pieces.stream()
                            .map(piece -> new Access(
                                    Lists.concat(
                                            access.constraints(),
                                            piece.conditions(),
                                            List.of(Constraint.equal(index, piece.value()))),
                                    Lists.concat(access.element(), List.of(piece.value())))))
                    .filter(access -> pieces.size() == 1
                            || !IntegerSet.of(List.of(), List.of(), access.constraints())
                                    .isEmpty())
                    .toList();
        }
        return accesses;
    }

    private static Needs.Part part(List<String> iterators, List<Constraint> constraints, List<Coordinate> reader) {
        List<Constraint> distinct = constraints.stream()
                .filter(constraint -> !constraint.expression().equals(Affine.of(0)))
                .distinct()
                .toList();
        Needs.Part loose = new Needs.Part(iterators, distinct, reader);
        return new Needs.Part(
                loose.names().filter(iterators::contains).distinct().toList(), distinct, reader);
    }

    private static boolean coincide(List<Coordinate> owner, List<Coordinate> runner) {
        return IntStream.range(0, owner.size()).allMatch(d -> {
            long divisor = owner.get(d).divisor();
            Affine remainder =
                    owner.get(d).numerator().minus(runner.get(d).numerator().times(divisor));
            return remainder.isConstant() && remainder.constant() >= 0 && remainder.constant() < divisor;
        });
    }

    private static List<Span> spansOf(Collection<Reference> references) {
        return references.stream().map(Reference::span).distinct().toList();
    }

    private static String listed(List<Reference> references, String singularVerb, String pluralVerb) {
        List<String> texts = references.stream().map(Reference::text).distinct().toList();
        return Prose.list(texts, "and") + " " + (texts.size() == 1 ? singularVerb : pluralVerb);
    }
}
