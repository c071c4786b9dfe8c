package ropewalk.viz.loops;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.flow.CallGraph;
import ropewalk.flow.FlowGraph;
import ropewalk.flow.Headings;
import ropewalk.flow.SsaListing;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.graph.Diagram;

/** The flow graph, the call graph and SSA form. Slow enough for a background thread. */
public final class FlowFigures {
    private static final int MOST_STATEMENTS = 1500;
    private static final Pen PLAIN = Pen.line(Role.MUTED, 1);
    private static final Pen ENTRY = Pen.line(Role.GOOD, 2);
    private static final Pen SECOND_ENTRY = Pen.line(Role.BAD, 2);
    private static final Pen EXIT = Pen.line(Role.CAUTION, 2);

    private FlowFigures() {}

    /** The selected statements are tinted, and their entries and exits coloured. Unreachable ones are dashed. */
    public static Figure flow(Unit unit, FlowGraph flow, Optional<Span> selection) {
        if (flow.graph().vertexSet().size() > MOST_STATEMENTS) {
            return Figures.text(
                    "Over " + Quantities.count(MOST_STATEMENTS) + " statements are too many to draw", Lettering.NOTE);
        }
        FlowGraph.Fragment fragment = flow.fragment(selection.orElse(Span.NONE));
        Set<FlowGraph.Node> live = flow.reachable();
        Diagram<FlowGraph.Node> diagram = new Diagram<>();
        for (FlowGraph.Node node : flow.graph().vertexSet()) {
            Pen pen = fragment.nodes().contains(node)
                    ? Pen.fill(Role.ACCENT.tint()).outlined(Role.ACCENT, 1.2)
                    : Pen.fill(Role.PANEL).outlined(Role.RULE, 1);
            diagram.add(
                    node,
                    node.statement()
                            .map(step -> statement(
                                    step,
                                    unit,
                                    live.contains(node)
                                            ? pen
                                            : pen.outlined(Role.BAD, 1.2).inDashes()))
                            .orElseGet(() -> Figures.card(
                                    Figures.text(
                                            node.equals(flow.entry())
                                                    ? flow.procedure().name()
                                                    : "end",
                                            Lettering.HEADING),
                                    5,
                                    Pen.line(Role.TEXT, 1.2))));
        }
        Set<Pen> used = new LinkedHashSet<>();
        for (FlowGraph.Edge edge : flow.graph().edgeSet().stream()
                .sorted(Comparator.comparingInt(edge -> edge.from().number()))
                .toList()) {
            Pen pen = fragment.entries().contains(edge)
                    ? edge.to().equals(fragment.entered().get(0)) ? ENTRY : SECOND_ENTRY
                    : fragment.exits().contains(edge) ? EXIT : PLAIN;
            boolean loop = edge.from().step() instanceof Step.Count;
            String word = edge.way() == FlowGraph.Way.YES
                    ? loop ? "do" : "yes"
                    : edge.way() == FlowGraph.Way.NO ? loop ? "done" : "no" : "";
            diagram.connect(
                    edge.from(), edge.to(), pen, word.isEmpty() ? Figure.EMPTY : Figures.text(word, Lettering.NOTE));
            used.add(pen);
        }
        List<Figure> keys = new ArrayList<>();
        Stream.of(Map.entry(ENTRY, "entry"), Map.entry(SECOND_ENTRY, "second entry"), Map.entry(EXIT, "exit"))
                .filter(key -> used.contains(key.getKey()))
                .forEach(key -> keys.add(DependenceInks.key(key.getKey(), key.getValue())));
        if (live.size() < flow.graph().vertexSet().size()) {
            Sketch sample = new Sketch();
            sample.box(0, 0, 20, 12, 3, Pen.line(Role.BAD, 1.2).inDashes());
            keys.add(Figures.row(5, sample.figure(), Figures.text("unreachable", Lettering.NOTE)));
        }
        return Figures.column(10, Anchor.MIDDLE, diagram.draw(), Figures.row(14, Anchor.MIDDLE, keys));
    }

    private static Figure statement(Step step, Unit unit, Pen pen) {
        String heading = Headings.of(step, unit);
        Figure text = Figures.row(
                7, Figures.text(Integer.toString(step.span().line()), Lettering.NOTE), Diagram.code(heading));
        return Figures.standingFor(new Subject.Code(step.span()), heading, Figures.card(text, 5, pen));
    }

    /** Each arrow lists the lines of its calls. */
    public static Figure calls(CallGraph calls) {
        Diagram<String> diagram = new Diagram<>();
        List<Procedure> uncalled = calls.uncalled();
        List<Procedure> recursive = calls.recursive();
        for (Procedure procedure : calls.procedures()) {
            String remark =
                    uncalled.contains(procedure) ? "never called" : recursive.contains(procedure) ? "recursive" : "";
            Pen pen = Pen.fill(Role.PANEL).outlined(procedure.main() ? Role.TEXT : Role.RULE, 1.2);
            Figure name = Figures.text(procedure.name(), Lettering.HEADING);
            diagram.add(
                    procedure.name(),
                    Figures.standingFor(
                            new Subject.Code(procedure.span()),
                            procedure.name(),
                            Figures.card(
                                    remark.isEmpty()
                                            ? name
                                            : Figures.column(
                                                    0, Anchor.MIDDLE, name, Figures.text(remark, Lettering.NOTE)),
                                    7,
                                    uncalled.contains(procedure)
                                            ? pen.outlined(Role.BAD, 1.2).inDashes()
                                            : pen)));
        }
        for (CallGraph.Calls edge : calls.graph().edgeSet()) {
            String lines = edge.sites().stream()
                    .map(Span::line)
                    .distinct()
                    .limit(6)
                    .map(Object::toString)
                    .collect(Collectors.joining(", "));
            diagram.connect(
                    edge.caller(),
                    edge.callee(),
                    PLAIN,
                    Figures.standingFor(
                            new Subject.Code(edge.sites().get(0)),
                            Quantities.count(edge.sites().size(), "call"),
                            Figures.text((lines.contains(",") ? "lines " : "line ") + lines, Lettering.NOTE)));
        }
        return diagram.draw();
    }

    public static Figure ssa(List<SsaListing.Line> lines) {
        Sketch sketch = new Sketch();
        for (int row = 0; row < lines.size(); row++) {
            SsaListing.Line line = lines.get(row);
            double y = row * (Lettering.CODE.lineHeight() + 3);
            sketch.text(
                    -10,
                    y + Lettering.CODE.lineHeight() / 2,
                    line.merge() ? "" : Integer.toString(line.span().line()),
                    Anchor.END,
                    Lettering.NOTE);
            sketch.place(
                    18.0 * line.depth(),
                    y,
                    Figures.standingFor(
                            new Subject.Code(line.span()),
                            line.merge() ? "takes the value that comes by the way that control came" : line.text(),
                            Figures.text(line.text(), Lettering.CODE.in(line.merge() ? Role.ACCENT : Role.TEXT))));
        }
        return sketch.figure();
    }
}
