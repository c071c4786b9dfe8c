package ropewalk.workbench.regions;

import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.flow.CallGraph;
import ropewalk.flow.FlowGraph;
import ropewalk.flow.SsaListing;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;
import ropewalk.transform.Spot;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.loops.FlowFigures;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Judged;
import ropewalk.workbench.model.Session;

/** The flow graph and the SSA form of the procedure that the selection is in, and the program's call graph. */
public final class FlowModel {
    public enum View {
        FLOW,
        CALLS,
        SSA
    }

    /** A figure, and a sentence on what it shows. */
    public record Drawing(Figure figure, String words) {}

    private final Session session;
    private final ObjectProperty<View> view = new SimpleObjectProperty<>(View.FLOW);
    private final StringProperty chosen = new SimpleStringProperty("");
    private final ObservableValue<Optional<Procedure>> procedure;
    private final Derived<Drawing> drawing;

    public FlowModel(Session session, ObservableValue<Boolean> showing) {
        this.session = session;
        Derived<Judged> judged = session.regions().judged();
        ObservableValue<Span> fragment = Bindings.createObjectBinding(
                this::fragment,
                session.tabs().active().flatMap(Buffer::selected),
                session.selection().span(),
                judged.value());
        fragment.subscribe(span -> procedures().stream()
                .filter(one -> one.span().contains(span))
                .findFirst()
                .ifPresent(one -> chosen.set(one.name())));
        session.selection().nest().subscribe(() -> chosen.set(""));
        procedure = Bindings.createObjectBinding(
                this::findProcedure, chosen, judged.value(), session.regions().region());
        drawing = new Derived<Drawing>(
                        session.workers(),
                        () -> judged.get()
                                .flatMap(now -> procedure.getValue().map(shown -> {
                                    View wanted = view.get();
                                    Span selected = fragment.getValue();
                                    return () -> draw(wanted, now.program().units(), shown, selected);
                                })),
                        procedure,
                        view,
                        fragment)
                .onlyWhile(showing);
        session.document().onOpen(drawing::clear);
    }

    public ObjectProperty<View> view() {
        return view;
    }

    public List<Procedure> procedures() {
        return session.regions().judged().get().stream()
                .flatMap(now -> now.program().units().stream())
                .flatMap(unit -> unit.procedures().stream()
                        .filter(one -> one.span().source().equals(unit.source())))
                .toList();
    }

    public ObservableValue<Optional<Procedure>> procedure() {
        return procedure;
    }

    public void choose(Procedure other) {
        chosen.set(other.name());
    }

    public Derived<Drawing> drawing() {
        return drawing;
    }

    private Optional<Procedure> findProcedure() {
        return procedures().stream()
                .filter(one -> one.name().equals(chosen.get()))
                .findFirst()
                .or(() -> session.regions()
                        .region()
                        .getValue()
                        .map(region -> region.scop().procedure()))
                .or(() -> procedures().stream().findFirst());
    }

    /** The text that is selected in the editor, or else all of the statement that is picked. */
    private Span fragment() {
        Buffer buffer = session.tabs().active().get();
        Buffer.Range range = buffer.selected().get();
        Span picked = session.selection().span().get();
        return session.regions()
                .judged()
                .get()
                .flatMap(now -> range.start() < range.end()
                        ? now.written().sources().stream()
                                .filter(source ->
                                        source.text().equals(buffer.text().get())
                                                && range.end() <= source.text().length())
                                .findFirst()
                                .flatMap(source -> now.toTransformed().of(new Span(source, range.start(), range.end())))
                        : now.program().units().stream()
                                .flatMap(unit -> Spot.all(unit).stream())
                                .map(spot -> spot.step().span())
                                .filter(span -> span.contains(picked))
                                .reduce((outer, inner) -> inner))
                .orElse(Span.NONE);
    }

    private static Drawing draw(View view, List<Unit> units, Procedure procedure, Span selected) {
        Unit unit = units.stream()
                .filter(one -> one.procedure(procedure.name()).isPresent())
                .findFirst()
                .orElseThrow();
        if (view == View.CALLS) {
            return new Drawing(
                    FlowFigures.calls(new CallGraph(units)), "An arrow leads from a routine to each that it calls.");
        } else if (view == View.SSA) {
            return new Drawing(
                    FlowFigures.ssa(SsaListing.of(unit, procedure)),
                    "Each scalar is assigned once, and φ merges its versions.");
        }
        FlowGraph flow = new FlowGraph(procedure);
        FlowGraph.Fragment fragment = flow.fragment(selected);
        int entered = fragment.entered().size();
        return new Drawing(
                FlowFigures.flow(unit, flow, Optional.of(selected)),
                fragment.nodes().isEmpty()
                        ? "Select statements to see their entries and exits."
                        : "The selection has " + entered + (entered == 1 ? " entry and " : " entries and ")
                                + Quantities.count(fragment.exits().size(), "exit") + ".");
    }
}
