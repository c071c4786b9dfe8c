package ropewalk.plan;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.choice.ArrayPins;
import ropewalk.choice.Fit;
import ropewalk.choice.Resolution;
import ropewalk.decompose.Locality;
import ropewalk.decompose.Solution;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Template;
import ropewalk.nest.Nest;
import ropewalk.nest.Outline;
import ropewalk.nest.Shape;
import ropewalk.nest.Symbol;
import ropewalk.sets.Affine;
import ropewalk.types.Type;

/**
 * Gives each array its one layout. A result stays where it is computed, a variable that a loop carries takes the layout
 * of the value that the loop gives it, and an input is laid out for the first nest that reads it. A pin overrides these.
 */
final class Layouts {
    private final Outline outline;
    private final Decompositions decompositions;
    private final BiFunction<Nest, Matrix, Solution> solver;
    private final Map<Variable, Layout> pinned = new HashMap<>();
    private final Map<Variable, Optional<Layout>> known = new HashMap<>();

    Layouts(
            Outline outline,
            Resolution choices,
            Decompositions decompositions,
            BiFunction<Nest, Matrix, Solution> solver) {
        this.outline = outline;
        this.decompositions = decompositions;
        this.solver = solver;
        for (Nest nest : outline.nests()) {
            if (!choices.of(nest).arrays().isEmpty()) {
                Fit.arraysOf(nest)
                        .filter(array -> !outline.isTotals(array))
                        .forEach(array -> pin(nest, array, choices.of(nest).array(nest.nameOf(array))));
            }
        }
    }

    Map<Variable, Layout> all() {
        Map<Variable, Layout> all = new LinkedHashMap<>();
        Stream.of(
                        outline.inputs(),
                        decompositions.built().keySet(),
                        outline.sources().keySet())
                .flatMap(arrays -> arrays.stream())
                .forEach(array -> of(array).ifPresent(layout -> all.put(array, layout)));
        return all;
    }

    private Optional<Layout> of(Variable array) {
        Optional<Layout> layout = known.get(array);
        if (layout == null) {
            layout = derive(array);
            known.put(array, layout);
        }
        return layout;
    }

    private Optional<Layout> derive(Variable array) {
        Variable named = outline.named(array);
        if (!named.equals(array)) {
            return of(named);
        } else if (outline.inputs().contains(array)) {
            return Optional.ofNullable(outline.shapes().get(array))
                    .flatMap(shape ->
                            ofInput(array).map(layout -> layout.settled() ? layout : layout.fittedTo(shape, true)));
        } else if (outline.assigned().contains(array)) {
            return Optional.ofNullable(pinned.get(array))
                    .or(() -> of(outline.originsOf(array).get(0)).map(this::usableAnywhere));
        }
        return Optional.ofNullable(decompositions.built().get(array)).map(built -> pinned.getOrDefault(array, built));
    }

    private Optional<Layout> ofInput(Variable input) {
        Stream<Layout> ofCarriers = outline.sources().keySet().stream()
                .filter(carrier -> outline.assigned().contains(carrier)
                        && outline.originsOf(carrier).contains(input))
                .filter(carrier -> pinned.containsKey(carrier)
                        || !outline.inputs().contains(outline.originsOf(carrier).get(0)))
                .flatMap(carrier -> of(carrier).stream());
        Stream<Layout> ofReaders = outline.nests().stream()
                .filter(nest -> decompositions.byNest().containsKey(nest.id()))
                .flatMap(nest -> nest.arrays().stream()
                        .filter(array -> outline.originsOf(array).contains(input))
                        .map(array -> suited(nest, array)));
        return Optional.ofNullable(pinned.get(input))
                .or(ofCarriers::findFirst)
                .or(ofReaders::findFirst)
                .or(() -> byRows(input));
    }

    /** An input that only sequential code reads is dealt out too, so that no more of it travels than is read. */
    private Optional<Layout> byRows(Variable input) {
        Template blocks = new Template(Mapping.BLOCK, null, List.of());
        return decompositions.byNest().isEmpty()
                ? Optional.empty()
                : Optional.of(new Layout(
                        Matrix.identity(1, Shape.rankOf(input.type())), List.of(Affine.of(0)), blocks, false));
    }

    /** The layout that a distributed nest would like an array to have. */
    Layout suited(Nest nest, Variable array) {
        Decomposition decomposition =
                Objects.requireNonNull(decompositions.byNest().get(nest.id()));
        Layout built =
                nest.results().containsKey(array) ? decompositions.built().get(array) : null;
        return built != null
                ? usableAnywhere(built)
                : suited(
                        nest,
                        array,
                        decomposition,
                        solver.apply(nest, decomposition.matrix()).layoutOf(array));
    }

    /** δ = γ − D·f, for the middle one of the references that D serves. */
    private Layout suited(Nest nest, Variable array, Decomposition decomposition, Matrix d) {
        List<List<Affine>> shifts = nest.referencesTo(array).stream()
                .map(reference -> new Locality(nest, reference))
                .filter(locality -> locality.holds(d, decomposition.matrix()))
                .map(locality -> locality.shift(d))
                .filter(shift -> shift.stream().allMatch(this::isKnownAtEntry))
                .toList();
        List<Affine> shift =
                shifts.isEmpty() ? Collections.nCopies(d.rows(), Affine.of(0)) : Decompositions.middle(shifts);
        List<Affine> offset = IntStream.range(0, d.rows())
                .mapToObj(row ->
                        shift.get(row).negate().plus(decomposition.offset().get(row) * d.denominator(row)))
                .toList();
        Layout layout = usableAnywhere(new Layout(d, offset, decomposition.template(), true));
        // An array that no reference is aligned with has nothing to gain from the nest's range, and may lie outside it.
        boolean unrelated = shifts.isEmpty() && d.rows() == 1;
        return unrelated ? new Layout(d, offset, layout.template(), false) : layout;
    }

    private void pin(Nest nest, Variable array, ArrayPins pins) {
        if (!pins.fixesLayout()) {
            return;
        }
        Decomposition decomposition = decompositions.byNest().get(nest.id());
        Matrix d = pins.matrix();
        if (d == null && decomposition != null) {
            d = pins.alignment() != null
                    ? decomposition.matrix().slice(0, pins.alignment().rows()).times(pins.alignment())
                    : suited(nest, array).matrix();
        }
        if (d == null || decompositions.byNest().isEmpty()) {
            return;
        }
        Layout layout =
                decomposition != null && d.rows() == decomposition.matrix().rows()
                        ? suited(nest, array, decomposition, d)
                        : unrelated(
                                nest,
                                array,
                                d,
                                decomposition == null
                                        ? Mapping.BLOCK
                                        : decomposition.template().mapping());
        List<Long> delta = pins.offset();
        if (delta != null && delta.size() == d.rows()) {
            Matrix scale = d;
            List<Affine> offset = IntStream.range(0, d.rows())
                    .mapToObj(row -> Affine.of(delta.get(row) * scale.denominator(row)))
                    .toList();
            layout = new Layout(d, offset, layout.template(), layout.settled());
        }
        pinned.putIfAbsent(outline.named(array), layout);
    }

    private static Layout unrelated(Nest nest, Variable array, Matrix d, Mapping mapping) {
        Shape shape = Optional.ofNullable(nest.results().get(array))
                .orElseGet(() -> nest.referencesTo(array).get(0).shape());
        return new Layout(d, Collections.nCopies(d.rows(), Affine.of(0)), new Template(mapping, null, List.of()), false)
                .fittedTo(shape, false);
    }

    /** Away from its nest, a template's range can be relied on only if the inputs alone fix it. */
    private Layout usableAnywhere(Layout layout) {
        boolean settled = layout.settled() && layout.template().ends().allMatch(this::isKnownAtEntry);
        return new Layout(layout.matrix(), layout.offset(), layout.template(), settled);
    }

    private boolean isKnownAtEntry(Affine form) {
        return form.variables().stream()
                .map(outline.symbols()::meaning)
                .allMatch(symbol -> outline.inputs().containsAll(symbol.variables())
                        && (symbol instanceof Symbol.Bound
                                || symbol.variables().stream()
                                        .allMatch(variable -> variable.type() instanceof Type.Scalar)));
    }
}
