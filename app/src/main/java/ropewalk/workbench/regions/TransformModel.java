package ropewalk.workbench.regions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.choice.Transformation;
import ropewalk.dependence.Dependence;
import ropewalk.flow.Headings;
import ropewalk.instances.RegionPicture;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;
import ropewalk.transform.Spot;
import ropewalk.transform.Transformed;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Subject;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Judged;
import ropewalk.workbench.model.RegionModel;
import ropewalk.workbench.model.Selection;
import ropewalk.workbench.model.Session;

/** The steps that can be taken at the selected statement, and those that the plan has. Lines are those of the transformed text. */
public final class TransformModel {
    /** A step that was tried out, and why it may not be taken. */
    public record Offer(Transformation edit, Optional<Transformed.Refused> refusal) implements Subject {}

    /** All that can be done at a statement. */
    public record Menu(String place, List<Offer> offers) {}

    private final RegionModel regions;
    private final Selection selection;
    private final IntegerProperty line = new SimpleIntegerProperty();
    private final IntegerProperty factor = new SimpleIntegerProperty(1);
    private final ObjectProperty<Optional<Offer>> refused = new SimpleObjectProperty<>(Optional.empty());
    private final Derived<Menu> menu;

    public TransformModel(Session session, ObservableValue<Boolean> showing) {
        regions = session.regions();
        selection = session.selection();
        menu = new Derived<Menu>(
                        session.workers(),
                        () -> regions.judged().get().map(judged -> {
                            int at = line.get() > 0 ? line.get() : firstLine();
                            int by = factor.get();
                            return () -> menuAt(judged, at, by);
                        }),
                        regions.judged().value(),
                        line,
                        factor)
                .onlyWhile(showing);
        session.tabs().active().flatMap(Buffer::selected).subscribe(() -> {
            Buffer buffer = session.tabs().active().get();
            regions.judged()
                    .get()
                    .flatMap(judged ->
                            judged.toTransformed().of(new Span(buffer.source(), buffer.caret(), buffer.caret())))
                    .ifPresent(this::follow);
        });
        selection.span().subscribe(this::follow);
        menu.busy().subscribe(this::dismiss);
        showing.subscribe(this::dismiss);
        refused.subscribe(now -> selection
                .culprits()
                .set(now.flatMap(Offer::refusal)
                        .map(Transformed.Refused::culprits)
                        .orElse(List.of())));
        session.document().onOpen(() -> {
            line.set(0);
            menu.clear();
        });
    }

    public Derived<Menu> menu() {
        return menu;
    }

    /** How many times the outer counter a skew adds. */
    public IntegerProperty factor() {
        return factor;
    }

    /** The step that the user last asked for in vain. */
    public ReadOnlyObjectProperty<Optional<Offer>> refused() {
        return refused;
    }

    /** Takes a step, or shows why not. One that was tried on an earlier text is ignored. */
    public void take(Offer offer) {
        if (offer.refusal().isPresent()) {
            refused.set(Optional.of(offer));
        } else if (!menu.busy().get() && !regions.judged().busy().get()) {
            append(offer.edit());
        }
    }

    /** Takes the refused step on the user's word. */
    public void trust() {
        refused.get().ifPresent(offer -> append(offer.edit().trusted()));
    }

    /** Drops the plan's last step. */
    public void takeBack() {
        regions.judged()
                .get()
                .map(judged -> judged.program().edits())
                .filter(edits -> !edits.isEmpty())
                .ifPresent(edits -> regions.transform(edits.subList(0, edits.size() - 1)));
    }

    /** Makes a picture show, in red, only the dependence that forbids a refused step. */
    public void blameIn(InstanceModel instances) {
        refused.subscribe(now -> {
            Optional<Dependence> culprit = now.flatMap(Offer::refusal).flatMap(Transformed.Refused::dependence);
            instances.change(view -> view.withBlame(culprit.isPresent())
                    .withArrows(
                            culprit.isPresent() ? RegionPicture.Basis.MEMORY : RegionPicture.Basis.NEAREST,
                            dependence -> culprit.map(found -> isAlike(found, dependence))
                                    .orElse(true)));
        });
    }

    /** A step is judged on a region of its own, so its dependence is known by its references. */
    private static boolean isAlike(Dependence one, Dependence other) {
        return one.kind() == other.kind()
                && one.from().span().equals(other.from().span())
                && one.to().span().equals(other.to().span());
    }

    public void dismiss() {
        refused.set(Optional.empty());
    }

    /** The offers, and then the plan's steps. */
    public List<Card> cards() {
        List<Card> cards = new ArrayList<>();
        menu.get().ifPresent(now -> {
            cards.add(Card.of(
                    now.place(),
                    Role.TEXT,
                    now.offers().isEmpty()
                            ? "No step applies here. Click a loop or a statement in the text on the right."
                            : "Click a step to take it, or to see what forbids it."));
            now.offers()
                    .forEach(offer -> cards.add(cardOf(offer)
                            .chosenIf(refused.get().equals(Optional.of(offer)))
                            .standingFor(offer)));
        });
        regions.judged()
                .get()
                .filter(judged -> !judged.program().edits().isEmpty())
                .ifPresent(judged -> {
                    List<Transformation> edits = judged.program().edits();
                    cards.add(Card.of(
                                    "Steps in the plan",
                                    Role.TEXT,
                                    judged.program()
                                            .rewriting()
                                            .refused()
                                            .map(refusal -> "From step " + (judged.steps() + 1)
                                                    + " on they are left out: " + refusal.reason() + ".")
                                            .orElse(""))
                            .withCode(IntStream.range(0, edits.size())
                                    .mapToObj(index -> (index + 1) + ". "
                                            + edits.get(index).text())
                                    .toList()));
                });
        return cards;
    }

    private static Card cardOf(Offer offer) {
        String title = offer.edit().kind().title();
        return offer.refusal()
                .map(refusal -> refusal.trustWouldDo()
                        ? Card.of("? " + title, Role.CAUTION, "Only on your word.")
                        : Card.of("✗ " + title, Role.BAD))
                .orElse(Card.of("✓ " + title, Role.GOOD));
    }

    private void append(Transformation edit) {
        regions.judged()
                .get()
                .ifPresent(judged ->
                        regions.transform(judged.program().applying(edit).edits()));
    }

    private void follow(Span place) {
        if (regions.judged()
                .get()
                .filter(judged -> judged.unit().source().equals(place.source())
                        || (judged.steps() == 0
                                && judged.unit()
                                        .source()
                                        .name()
                                        .equals(place.source().name())))
                .isPresent()) {
            line.set(place.line());
        }
    }

    private int firstLine() {
        return regions.region().getValue().stream()
                .flatMap(region -> region.scop().loops().stream())
                .map(loop -> loop.source().span().line())
                .findFirst()
                .orElse(1);
    }

    private static Menu menuAt(Judged judged, int line, int factor) {
        Unit unit = judged.unit();
        Optional<Spot> spot = Spot.onLine(unit, line)
                .or(() -> Spot.all(unit).stream()
                        .filter(around -> around.step().span().line() <= line
                                && line
                                        <= unit.source()
                                                .lineAt(around.step().span().end()))
                        .reduce((outer, inner) -> inner));
        List<Offer> offers = new ArrayList<>();
        for (Transformation.Kind kind : Transformation.Kind.values()) {
            Optional<Transformation> edit = kind.isLocal()
                    ? spot.filter(found -> suits(kind, found)).map(found -> found.edit(kind))
                    : Optional.of(Transformation.ofFile(kind));
            edit.map(plain -> kind == Transformation.Kind.SKEW && factor != 0 ? plain.withFactor(factor) : plain)
                    .map(tried -> new Offer(
                            tried, judged.program().applying(tried).rewriting().refused()))
                    .filter(offer -> kind.isLocal()
                            || offer.refusal()
                                    .filter(refusal -> refusal.culprits().isEmpty())
                                    .isEmpty())
                    .ifPresent(offers::add);
        }
        return new Menu(
                spot.map(found -> "Line " + found.step().span().line() + ": " + Headings.of(found.step(), unit))
                        .orElse("No statement is selected"),
                offers);
    }

    /** Whether the statement has the shape that a kind of step needs, be it legal or not. */
    private static boolean suits(Transformation.Kind kind, Spot spot) {
        Step step = spot.step();
        boolean loop = step instanceof Step.Count;
        Optional<Step> next = spot.siblings().stream()
                .skip(spot.place() + 1L)
                .filter(other -> !(other instanceof Step.Label))
                .findFirst();
        Spot parent = spot.parent();
        boolean inLoop = parent != null && parent.step() instanceof Step.Count;
        return switch (kind) {
            case INTERCHANGE ->
                step instanceof Step.Count count && count.body().stream().anyMatch(Step.Count.class::isInstance);
            case REVERSE -> loop;
            case SKEW -> loop && inLoop;
            case FUSE -> loop && next.filter(Step.Count.class::isInstance).isPresent();
            case FISSION -> inLoop && spot.place() > 0;
            case SWAP -> next.isPresent();
            case SUBSTITUTE -> step instanceof Step.Assign assign && assign.target() instanceof Variable;
            default -> Steps.calls(step).findAny().isPresent();
        };
    }
}
