package ropewalk.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import ropewalk.choice.ArrayPins;
import ropewalk.choice.Resolution;
import ropewalk.decompose.Solution;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Machine;
import ropewalk.nest.Nest;
import ropewalk.nest.Outline;
import ropewalk.nest.Output;
import ropewalk.nest.Reference;
import ropewalk.nest.Shape;
import ropewalk.nest.Site;
import ropewalk.transfer.Transfer;
import ropewalk.transfer.Transfers;

/**
 * Makes the plan that follows from a spread for each nest. A search asks for many plans that differ in one nest, so
 * transfers are remembered, and an unchanged one is the same object in each. Not for several threads at once.
 */
public final class Assembler {
    /** All that decides a transfer at a site. */
    private record Cause(
            Variable array,
            Layout from,
            @Nullable Decomposition reader,
            @Nullable Layout to) {}

    private record Derived(Transfer transfer, int hoisted) {}

    private final Outline whole;
    private final Resolution choices;
    private final Machine machine;
    private final Hoisting hoisting;
    private final Decompositions.Offsets offsets = new Decompositions.Offsets();
    private final Map<String, Map<Matrix, Solution>> solutions = new HashMap<>();
    private final IdentityHashMap<Site, Map<Cause, Optional<Derived>>> derived = new IdentityHashMap<>();

    public Assembler(Outline outline, Resolution choices, Machine machine) {
        this.whole = outline;
        this.choices = choices;
        this.machine = machine;
        this.hoisting = new Hoisting(outline.symbols());
    }

    public Plan assemble(Map<String, Spread> spreads) {
        Outline outline = whole.splitting(nest ->
                nest.isSplitBy(Objects.requireNonNull(spreads.get(nest.id())).matrix()));
        return new Assembly(outline, new Decompositions(outline, choices, spreads, offsets)).plan();
    }

    private Solution solve(Nest nest, Matrix c) {
        return solutions
                .computeIfAbsent(nest.id(), id -> new HashMap<>())
                .computeIfAbsent(c, unused -> Solution.of(nest, c));
    }

    private final class Assembly {
        private final Outline outline;
        private final Decompositions decompositions;
        private final Layouts chooser;
        private final Map<Variable, Layout> layouts;
        private final List<Exchange> exchanges = new ArrayList<>();
        private final List<Move> moves = new ArrayList<>();
        private int index;

        Assembly(Outline outline, Decompositions decompositions) {
            this.outline = outline;
            this.decompositions = decompositions;
            this.chooser = new Layouts(outline, choices, decompositions, Assembler.this::solve);
            this.layouts = chooser.all();
        }

        Plan plan() {
            for (index = 0; index < outline.sites().size(); index++) {
                if (site() instanceof Site.OfNest at) {
                    nest(at.nest());
                } else if (site() instanceof Site.Reading reading) {
                    readByAll(reading.references(), List.of());
                } else if (site() instanceof Site.Copy copy) {
                    convert(
                            copy.source(),
                            copy.shape(),
                            layouts.get(copy.source()),
                            layouts.get(copy.statement().target()));
                }
            }
            return new Plan(outline, machine, decompositions.byNest(), layouts, exchanges, moves);
        }

        private Site site() {
            return outline.sites().get(index);
        }

        private void nest(Nest nest) {
            Decomposition decomposition = decompositions.byNest().get(nest.id());
            if (decomposition == null) {
                readByAll(nest.references(), nest.iterators());
                return;
            }
            for (Variable array : nest.arrays()) {
                Layout layout = layouts.get(array);
                if (layout != null) {
                    hoisted(
                            new Cause(array, layout, decomposition, null),
                            () -> read(nest, decomposition, array, layout));
                }
            }
            for (Output output : nest.accumulates() ? nest.spine().outputs() : List.<Output>of()) {
                Layout home = Objects.requireNonNull(layouts.get(output.target()));
                inPlace(
                        new Cause(output.target(), home, decomposition, null),
                        true,
                        () -> Transfers.accumulating(nest, decomposition, output, home));
            }
            nest.results().forEach((array, shape) -> {
                boolean replayed = nest.replay().terms().contains(array);
                Layout built = Objects.requireNonNull(decompositions.built().get(array));
                if (replayed || !built.equals(layouts.get(array))) {
                    convert(array, shape, built, replayed ? null : layouts.get(array));
                }
            });
        }

        private Optional<Transfer> read(Nest nest, Decomposition decomposition, Variable array, Layout layout) {
            String name = nest.nameOf(array);
            ArrayPins.Copy copy = outline.isTotals(array)
                    ? null
                    : choices.of(nest).array(name).copy();
            if (copy == ArrayPins.Copy.REPLICATE) {
                Shape shape = nest.referencesTo(array).get(0).shape();
                return Optional.of(Transfers.replicating(
                        array, shape, layout, "The plan asks for all of " + name + " on every rank."));
            } else if (copy == ArrayPins.Copy.REALIGN) {
                return Optional.of(
                        Transfers.realigning(nest, decomposition, array, layout, chooser.suited(nest, array)));
            }
            return Transfers.forNest(nest, decomposition, array, layout);
        }

        private void readByAll(List<Reference> references, List<String> iterators) {
            references.stream().map(Reference::array).distinct().forEach(array -> {
                Layout layout = layouts.get(array);
                if (layout != null) {
                    hoisted(new Cause(array, layout, null, null), () -> {
                        List<Reference> reads = references.stream()
                                .filter(one -> one.array().equals(array))
                                .toList();
                        return Optional.of(
                                        hoisting.forWholeLoop(Transfers.forAllRanks(reads, iterators, layout), site()))
                                .filter(transfer -> !transfer.needs().parts().isEmpty());
                    });
                }
            });
        }

        /** Takes an array from one layout to another, where null is whole on every rank. */
        private void convert(Variable array, Shape shape, @Nullable Layout from, @Nullable Layout wanted) {
            if (from != null && wanted != null && wanted.admits(from)) {
                return;
            }
            Layout to = wanted == null || wanted.settled() ? wanted : wanted.fittedTo(shape, false);
            if (to != null) {
                moves.add(new Move(site(), array, to));
            }
            if (from != null) {
                boolean afterwards = site() instanceof Site.OfNest;
                String why = afterwards
                        ? array.name() + " goes to every rank, as the result depends on the order of its terms."
                        : array.name() + " is needed whole from here on.";
                inPlace(
                        new Cause(array, from, null, to),
                        afterwards,
                        () -> to == null
                                ? Transfers.replicating(array, shape, from, why)
                                : Transfers.redistributing(array, shape, from, to));
            }
        }

        /** Adds any transfer that the site needs beforehand, outside as many loops as it can leave. */
        private void hoisted(Cause cause, Supplier<Optional<Transfer>> derivation) {
            add(
                    cause,
                    false,
                    () -> derivation
                            .get()
                            .map(transfer -> new Derived(
                                    transfer,
                                    outline.isTotals(transfer.array()) ? 0 : hoisting.levels(transfer, site()))));
        }

        private void inPlace(Cause cause, boolean afterwards, Supplier<Transfer> derivation) {
            add(cause, afterwards, () -> Optional.of(new Derived(derivation.get(), 0)));
        }

        private void add(Cause cause, boolean afterwards, Supplier<Optional<Derived>> derivation) {
            derived.computeIfAbsent(site(), unused -> new HashMap<>())
                    .computeIfAbsent(cause, unused -> derivation.get())
                    .ifPresent(found -> exchanges.add(
                            new Exchange(exchanges.size(), found.transfer(), site(), found.hoisted(), afterwards)));
        }
    }
}
