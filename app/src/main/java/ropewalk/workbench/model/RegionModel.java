package ropewalk.workbench.model;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.choice.Choices;
import ropewalk.choice.RegionChoices;
import ropewalk.choice.RegionPins;
import ropewalk.choice.Transformation;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.compile.Settings;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.scop.Access;
import ropewalk.scop.Scop;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.transform.Spot;

/** The loop regions of an imperative program under the user's choices, and the ways to change those. */
public final class RegionModel {
    private final PlanModel plan;
    private final Selection selection;
    private final ObjectProperty<Optional<RegionPicture>> pictured = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Grouping>> colour = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanProperty moved = new SimpleBooleanProperty();
    private final Derived<Judged> judged;
    private final ObservableValue<Optional<RegionPlan>> region;

    RegionModel(Workers workers, Document document, ProgramModel program, Selection selection, PlanModel plan) {
        this.plan = plan;
        this.selection = selection;
        judged = new Derived<>(
                workers,
                () -> program.written().get().map(written -> judging(written, program.settings())),
                program.written().value(),
                program.entry(),
                program.terms(),
                document.plan(),
                plan.ranks(),
                plan.costSizes(),
                plan.costs());
        region = Bindings.createObjectBinding(
                () -> judged.get().flatMap(now -> now.region(selection.nest().get())),
                judged.value(),
                selection.nest());
        document.onOpen(judged::clear);
        document.onOpen(() -> {
            colour.set(Optional.empty());
            moved.set(false);
        });
    }

    public Derived<Judged> judged() {
        return judged;
    }

    /** The region that the stages show. */
    public ObservableValue<Optional<RegionPlan>> region() {
        return region;
    }

    /** The instances that are on show, among which a pick finds its counterparts. */
    public ObjectProperty<Optional<RegionPicture>> pictured() {
        return pictured;
    }

    /** How the Schedule stage colours instances. Empty leaves it to the kind of schedule. */
    public ObjectProperty<Optional<Grouping>> colour() {
        return colour;
    }

    /** Whether the Schedule stage shows what tile correction moves. */
    public BooleanProperty moved() {
        return moved;
    }

    public List<Scop> scops() {
        return judged.get().map(now -> now.program().scops()).orElse(List.of());
    }

    /** Turns every stage to a region, and the editor to its start. */
    public void choose(Scop scop) {
        selection.nest().set(scop.id());
        selection.goTo(scop.span());
    }

    /** Changes the selected region's pins. The change may throw {@link IllegalArgumentException}. */
    public void pin(UnaryOperator<RegionPins> change) {
        region.getValue().ifPresent(shown -> pin(shown.scop().id(), change));
    }

    public void pin(String id, UnaryOperator<RegionPins> change) {
        List<Scop> all = scops();
        all.stream()
                .filter(scop -> scop.id().equals(id))
                .findFirst()
                .ifPresent(scop -> change(choices -> choices.with(scop, all, change.apply(choices.pinsOf(scop, all)))));
    }

    /** Makes these the plan's transformations. */
    public void transform(List<Transformation> edits) {
        change(choices -> choices.withEdits(edits));
    }

    /** Where a span is in the editor's text, unless a transformation has rewritten its line. */
    public Optional<Span> asWritten(Span span) {
        return judged.get().map(now -> now.toWritten().of(span)).orElse(Optional.of(span));
    }

    Diagnostic asWritten(Diagnostic problem) {
        return judged.get()
                .map(now -> Judged.asWritten(problem, now.toWritten()))
                .orElse(problem);
    }

    void forgetLost() {
        judged.get()
                .map(now -> now.program().scops())
                .ifPresent(all -> change(choices -> new RegionChoices(
                        choices.edits(),
                        choices.saved().stream()
                                .filter(saved -> saved.key().find(all).isPresent())
                                .toList(),
                        choices.option())));
    }

    /** Selects the reference, statement or loop at a place in the editor's text or in the transformed one. */
    public void selectAt(Source text, int offset) {
        Span caret = new Span(text, offset, offset);
        judged.get().ifPresent(now -> {
            Optional<Span> moved = now.toTransformed().of(caret);
            ImperativeCompilation program = moved.isPresent() ? now.program() : now.written();
            Span place = moved.orElse(caret);
            Predicate<Span> covers =
                    span -> span.source().text().equals(place.source().text())
                            && span.start() <= place.start()
                            && place.start() <= span.end();
            program.scops().stream()
                    .filter(scop -> covers.test(scop.span()))
                    .findFirst()
                    .ifPresent(scop -> selection.nest().set(scop.id()));
            selection
                    .span()
                    .set(Stream.concat(
                                    program.scops().stream()
                                            .flatMap(scop -> scop.instructions().stream())
                                            .flatMap(instruction -> instruction.accesses().stream())
                                            .map(Access::span),
                                    program.units().stream()
                                            .flatMap(unit -> Spot.all(unit).stream())
                                            .map(spot -> Judged.heading(spot.step())))
                            .filter(covers)
                            .min(Comparator.comparingInt(span -> span.end() - span.start()))
                            .orElse(Span.NONE));
        });
    }

    private void change(UnaryOperator<RegionChoices> change) {
        Choices choices = plan.choices();
        plan.record(choices.withRegions(change.apply(choices.regions())));
    }

    /** It starts from the last result for the same text, so that a new pin leaves the transformed text as it is. */
    private Callable<Judged> judging(ImperativeCompilation written, Settings settings) {
        ImperativeCompilation earlier = judged.get()
                .filter(last -> last.written().equals(written))
                .map(Judged::program)
                .orElse(written);
        Request request = plan.request();
        return () ->
                Judged.of(earlier.with(settings.withChoices(earlier.settings().choices())), written, request);
    }
}
