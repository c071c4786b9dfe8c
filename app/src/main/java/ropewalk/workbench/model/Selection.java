package ropewalk.workbench.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import ropewalk.compile.Compilation;
import ropewalk.nest.Nest;
import ropewalk.source.Span;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.link.Counterparts;
import ropewalk.viz.loops.InstanceFigure;

/** What the user is looking at. Every view reads and sets the same selection. */
public final class Selection {
    private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(Phase.SOURCE);
    private final ObjectProperty<Span> span = new SimpleObjectProperty<>(Span.NONE);
    private final StringProperty nest = new SimpleStringProperty("");
    private final ObjectProperty<OptionalInt> rank = new SimpleObjectProperty<>(OptionalInt.empty());
    private final ObjectProperty<Optional<Subject>> picked = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Highlights> highlights = new SimpleObjectProperty<>(Highlights.NONE);
    private final ObjectProperty<List<Span>> culprits = new SimpleObjectProperty<>(List.of());
    private final List<Consumer<Span>> onReveal = new ArrayList<>();

    Selection() {
        span.addListener((property, before, now) -> {
            if (!highlights.get().spans().contains(now)
                    && !(now.equals(Span.NONE) && highlights.get().spans().isEmpty())) {
                select(now.start() == now.end() ? Optional.empty() : Optional.of(new Subject.Code(now)));
            }
        });
        nest.addListener((property, before, now) -> {
            if (picked.get()
                    .filter(subject -> subject instanceof Tie
                            || subject instanceof InstanceFigure.Dot
                            || subject instanceof Subject.Iteration
                            || subject instanceof Subject.Element)
                    .isPresent()) {
                deselect();
            }
        });
        rank.addListener((property, before, now) -> {
            if (now.isPresent()) {
                select(Optional.of(new Subject.Rank(now.getAsInt())));
                span.set(Span.NONE);
            } else if (picked.get().filter(Subject.Rank.class::isInstance).isPresent()) {
                select(Optional.empty());
            }
        });
    }

    /** What was picked last: a piece of source, an iteration, an element, a rank or a message. */
    public ReadOnlyObjectProperty<Optional<Subject>> picked() {
        return picked;
    }

    /** What was picked, at once, and then with its counterparts when they have been found. */
    public ReadOnlyObjectProperty<Highlights> highlights() {
        return highlights;
    }

    public ObjectProperty<Phase> phase() {
        return phase;
    }

    /** The underlined piece of source: the first of those that the selection leads to. */
    public ObjectProperty<Span> span() {
        return span;
    }

    /** The id of the nest that the user last chose. */
    public StringProperty nest() {
        return nest;
    }

    /** The pieces of source that forbid the step which was just refused. */
    public ObjectProperty<List<Span>> culprits() {
        return culprits;
    }

    /** The rank that the pictures single out. */
    public ObjectProperty<OptionalInt> rank() {
        return rank;
    }

    /** Selects a piece of source and asks the editor to bring it into view. */
    public void reveal(Span shown) {
        span.set(shown);
        onReveal.forEach(action -> action.accept(shown));
    }

    /** Brings the start of a piece of source into view, without selecting it. */
    public void goTo(Span shown) {
        reveal(new Span(shown.source(), shown.start(), shown.start()));
    }

    public void onReveal(Consumer<Span> action) {
        onReveal.add(action);
    }

    /** Follows a click on part of a figure. A second click on anything but code lets it go. */
    public void pick(Subject subject) {
        if (subject instanceof Subject.Rank one) {
            OptionalInt single = OptionalInt.of(one.rank());
            rank.set(rank.get().equals(single) ? OptionalInt.empty() : single);
        } else if (subject instanceof Subject.Code code) {
            select(Optional.of(subject).filter(any -> !code.span().equals(Span.NONE)));
            reveal(code.span());
        } else {
            select(Optional.of(subject).filter(any -> !picked.get().equals(Optional.of(subject))));
            underline();
        }
    }

    public void deselect() {
        select(Optional.empty());
        span.set(Span.NONE);
        rank.set(OptionalInt.empty());
    }

    /** Looks for the counterparts of each pick in the selected nest, and again whenever its plan changes. */
    void follow(Workers workers, PlanModel plan) {
        Derived<Highlights> counterparts = new Derived<Highlights>(
                workers,
                () -> picked.get()
                        .flatMap(subject -> plan.nest().getValue().map(shown -> {
                            SizeChoice sizes = plan.pictureSizes().getValue();
                            return () -> Counterparts.of(subject, shown.picture(sizes));
                        })),
                picked,
                plan.nest(),
                plan.pictureSizes());
        highlights.addListener((property, before, now) -> plan.planned()
                .get()
                .ifPresent(planned -> now.spans().stream()
                        .findFirst()
                        .ifPresent(first -> Stream.concat(
                                        plan.nest().getValue().map(PlannedNest::nest).stream(),
                                        planned.compilation().nests().stream())
                                .filter(candidate -> holds(candidate, first))
                                .findFirst()
                                .ifPresent(found -> turnTo(found, plan)))));
        plan.planned().onValue(planned -> {
            if (picked.get()
                    .filter(subject -> Highlights.of(subject).spans().stream()
                            .anyMatch(piece -> isOutdated(piece, planned.compilation())))
                    .isPresent()) {
                select(Optional.empty());
                span.set(Span.NONE);
            }
        });
        showWhenFound(counterparts);
        followRegions(workers, plan);
    }

    private void followRegions(Workers workers, PlanModel plan) {
        RegionModel regions = plan.regions();
        showWhenFound(new Derived<Highlights>(
                workers,
                () -> picked.get()
                        .flatMap(subject -> regions.judged().get().map(judged -> {
                            RegionCounterparts counterparts = new RegionCounterparts(
                                    judged,
                                    regions.region().getValue(),
                                    regions.pictured().get());
                            return () -> counterparts.of(subject);
                        })),
                picked,
                regions.region(),
                regions.pictured()));
        span.subscribe(now -> regions.scops().stream()
                .filter(scop -> scop.span().contains(now))
                .findFirst()
                .filter(scop -> regions.region()
                        .getValue()
                        .filter(shown -> shown.scop().id().equals(scop.id()))
                        .isEmpty())
                .ifPresent(scop -> nest.set(scop.id())));
        regions.judged().value().map(judged -> judged.unit().source()).subscribe((before, now) -> {
            if (before != null) {
                deselect();
            }
        });
    }

    private void showWhenFound(Derived<Highlights> counterparts) {
        counterparts.busy().addListener((property, before, busy) -> {
            if (!busy && counterparts.failure().get() == null) {
                counterparts.get().ifPresent(this::show);
            }
        });
    }

    private void turnTo(Nest found, PlanModel plan) {
        if (plan.nest()
                .getValue()
                .filter(shown -> shown.nest().id().equals(found.id()))
                .isEmpty()) {
            nest.set(found.id());
        }
    }

    private static boolean holds(Nest candidate, Span piece) {
        return candidate.span().contains(piece)
                || candidate.references().stream()
                        .anyMatch(reference -> reference.span().contains(piece));
    }

    private static boolean isOutdated(Span piece, Compilation program) {
        return program.sources().stream()
                .noneMatch(source -> source.text().equals(piece.source().text()));
    }

    private void show(Highlights found) {
        highlights.set(found);
        if (picked.get().filter(Subject.Code.class::isInstance).isEmpty()
                && !found.spans().contains(span.get())) {
            underline();
        }
    }

    void clear() {
        deselect();
        nest.set("");
    }

    private void select(Optional<Subject> subject) {
        if (!subject.equals(picked.get())) {
            picked.set(subject);
            highlights.set(subject.map(Highlights::of).orElse(Highlights.NONE));
        }
    }

    private void underline() {
        highlights.get().spans().stream().findFirst().ifPresentOrElse(this::reveal, () -> span.set(Span.NONE));
    }
}
