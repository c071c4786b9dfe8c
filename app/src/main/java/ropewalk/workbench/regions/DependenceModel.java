package ropewalk.workbench.regions;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.compile.RegionPlan;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.ReducedGraph;
import ropewalk.instances.RegionPicture.Basis;
import ropewalk.regions.Footprint;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.loops.DependenceGraphs;
import ropewalk.viz.loops.FootprintFigure;
import ropewalk.viz.space.Camera;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Tie;

/** The selected region's dependences under the user's filters, and its array regions. */
public final class DependenceModel {
    private static final int MOST_CARDS = 300;

    /** The sets of each array in one part of the region, as text and as pictures. */
    public record Regions(List<Card> sets, Figure pictures) {}

    private final RegionWork work;
    private final ObjectProperty<Basis> basis = new SimpleObjectProperty<>(Basis.NEAREST);
    private final ObjectProperty<Set<Dependence.Kind>> kinds =
            new SimpleObjectProperty<>(Set.of(Dependence.Kind.values()));
    private final ObjectProperty<Optional<ScopLoop>> loop = new SimpleObjectProperty<>(Optional.empty());
    private final IntegerProperty counter = new SimpleIntegerProperty(2);

    public DependenceModel(RegionWork work) {
        this.work = work;
        work.session()
                .regions()
                .region()
                .map(region -> region.map(RegionPlan::scop))
                .subscribe(() -> loop.set(Optional.empty()));
    }

    public ObjectProperty<Basis> basis() {
        return basis;
    }

    public ReadOnlyObjectProperty<Set<Dependence.Kind>> kinds() {
        return kinds;
    }

    public void toggle(Dependence.Kind kind) {
        kinds.set(Stream.of(Dependence.Kind.values())
                .filter(other -> kinds.get().contains(other) != (other == kind))
                .collect(Collectors.toUnmodifiableSet()));
    }

    /** The loop of which the array regions show one iteration; empty for the whole region. */
    public ObjectProperty<Optional<ScopLoop>> loop() {
        return loop;
    }

    /** The value that the counters have in that iteration. */
    public IntegerProperty counter() {
        return counter;
    }

    /** Keeps a picture's arrows to the filters, or to the one dependence that is picked. */
    public void filter(InstanceModel instances) {
        ObservableValue<Optional<Dependence>> picked = work.session()
                .selection()
                .picked()
                .map(subject -> subject.filter(Tie.class::isInstance).map(tie -> ((Tie) tie).dependence()));
        basis.subscribe(() ->
                picked.getValue().ifPresent(any -> work.session().selection().deselect()));
        Stream.of(basis, kinds, picked)
                .forEach(input -> input.subscribe(any -> {
                    Set<Dependence.Kind> wanted = kinds.get();
                    Optional<Dependence> only = picked.getValue();
                    instances.change(view -> view.withArrows(
                            basis.get(),
                            dependence -> only.map(dependence::equals).orElse(wanted.contains(dependence.kind()))));
                }));
    }

    public Derived<List<Card>> table() {
        return filtered(DependenceModel::cards);
    }

    public Derived<Figure> graph() {
        return filtered(DependenceGraphs::reduced);
    }

    public Derived<Regions> regions(ObservableValue<Boolean> showing, ObservableValue<Double> width) {
        return new RegionWork(work.session(), showing)
                .of(
                        region -> {
                            Optional<ScopLoop> within = loop.get();
                            List<Long> iteration = Collections.nCopies(
                                    within.map(found -> found.depth() + 1).orElse(0), (long) counter.get());
                            Map<String, Long> sizes = work.sizesOf(region);
                            double room = width.getValue();
                            return () -> {
                                List<Footprint> arrays = within
                                        .map(found -> Footprint.ofIteration(region.dependences(), found))
                                        .orElseGet(() -> Footprint.ofRegion(region.dependences()))
                                        .stream()
                                        .filter(footprint ->
                                                !footprint.use().outputs().isEmpty())
                                        .toList();
                                return new Regions(
                                        arrays.stream()
                                                .flatMap(DependenceModel::sets)
                                                .toList(),
                                        arrays.isEmpty()
                                                ? Figures.text("No array is touched here", Lettering.NOTE)
                                                : Figures.column(
                                                        20,
                                                        Mark.Anchor.MIDDLE,
                                                        arrays.stream()
                                                                .map(footprint -> FootprintFigure.of(
                                                                        footprint,
                                                                        sizes,
                                                                        iteration,
                                                                        Camera.STANDARD,
                                                                        room))
                                                                .toList()));
                            };
                        },
                        loop,
                        counter,
                        width,
                        work.session().plan().pictureSizes());
    }

    private <T> Derived<T> filtered(BiFunction<Scop, List<Dependence>, T> drawing) {
        return work.of(
                region -> {
                    Basis chosen = basis.get();
                    Set<Dependence.Kind> wanted = kinds.get();
                    return () -> drawing.apply(
                            region.scop(),
                            chosen.of(region.dependences()).stream()
                                    .filter(dependence -> wanted.contains(dependence.kind()))
                                    .toList());
                },
                basis,
                kinds);
    }

    private static List<Card> cards(Scop scop, List<Dependence> dependences) {
        List<Card> cards = new ArrayList<>(ReducedGraph.of(scop, dependences).edgeSet().stream()
                .limit(MOST_CARDS)
                .map(DependenceModel::card)
                .toList());
        if (dependences.isEmpty()) {
            cards.add(Card.of(
                    "No dependences",
                    Role.GOOD,
                    "No two instances are tied in any of the ways that the filters let through."));
        } else if (dependences.size() > MOST_CARDS) {
            cards.add(Card.of(
                    "And " + (dependences.size() - MOST_CARDS) + " more",
                    Role.MUTED,
                    "Narrow the filters to see them."));
        }
        return cards;
    }

    private static Card card(ReducedGraph.Edge edge) {
        Dependence dependence = edge.dependence();
        String carrier = dependence.isCarried()
                ? "carried by "
                        + dependence.source().loops().get(dependence.level()).name()
                : "carried by no loop";
        return Card.of(
                        (dependence.exact() ? "" : "possible ")
                                + dependence.kind().name().toLowerCase(Locale.ROOT) + ", " + dependence.source() + " → "
                                + dependence.sink() + ", " + carrier,
                        switch (dependence.kind()) {
                            case FLOW -> Role.TEXT;
                            case ANTI -> Role.ACCENT;
                            case OUTPUT -> Role.CAUTION;
                        },
                        edge.vector().isEmpty()
                                ? ""
                                : "distance " + edge.distances() + ", direction " + edge.directions())
                .withCode(List.of(
                        dependence.from().text() + " → " + dependence.to().text()))
                .standingFor(new Tie(dependence));
    }

    private static Stream<Card> sets(Footprint footprint) {
        return Stream.of(
                        Map.entry("USE", footprint.use()),
                        Map.entry("MOD", footprint.mod()),
                        Map.entry("KILL", footprint.kill()),
                        Map.entry("EUSE", footprint.exposed()))
                .map(set -> set.getValue().isEmpty()
                        ? Card.of(set.getKey() + " " + footprint.array().name() + " is empty", Role.MUTED)
                        : Card.of(set.getKey() + " " + footprint.array().name(), Role.TEXT)
                                .withCode(List.of(
                                        set.getValue().inputs().isEmpty()
                                                ? set.getValue()
                                                        .range()
                                                        .coalesce()
                                                        .toString()
                                                : set.getValue().coalesce().toString())));
    }
}
