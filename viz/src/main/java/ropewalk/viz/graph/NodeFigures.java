package ropewalk.viz.graph;

import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.source.Span;
import ropewalk.types.TypeText;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;
import ropewalk.viz.draw.Subject;

/** The pictures of single IF1 nodes, literals and boundary ports. */
public final class NodeFigures {
    private static final Lettering PORT = Lettering.NOTE.sized(8);
    private static final Pen SIMPLE = Pen.fill(Role.PANEL).outlined(Role.MUTED, 1);
    private static final Pen ARRAY_READ = tinted(Role.CAUTION);
    private static final double PORT_PITCH = 22;
    private static final double HEADROOM = 19;
    private static final int LONGEST_LITERAL = 20;

    private NodeFigures() {}

    /** Explains the shapes. */
    public static Figure legend() {
        return Figures.row(
                8,
                pill("port of a graph"),
                Figures.text("literal", Lettering.CODE.in(Role.GOOD)),
                Figures.card(Figures.text("operation", Lettering.BODY.sized(11.5)), 3, SIMPLE),
                Figures.card(Figures.text("array read", Lettering.BODY.sized(11.5)), 3, ARRAY_READ),
                Figures.card(Figures.text("forall", Lettering.BODY.sized(11.5)), 3, tinted(Role.ACCENT)));
    }

    static Figure boundary(int port, Operand value) {
        return pill(value.name() == null ? Integer.toString(port) : port + " " + value.name());
    }

    /** Stands for an edge that is too long to draw. */
    static Figure distant(Node maker, Operand.Edge value) {
        return Figures.standingFor(
                new Subject.Code(maker.span()),
                "Output " + value.port() + " of a " + maker.title() + " far above. Click to go there.",
                pill("↑ " + (value.name() == null ? maker.title() : value.name())));
    }

    static Figure literal(Operand.Literal literal) {
        String text = literal.text();
        return Figures.text(
                text.length() > LONGEST_LITERAL ? text.substring(0, LONGEST_LITERAL) + "…" : text,
                Lettering.CODE.in(Role.GOOD));
    }

    /** A compound node without subgraphs is folded. */
    static Figure node(
            Node node, List<Integer> path, SortedMap<Integer, Operand.Edge> outputs, List<Figure> subgraphs) {
        String title;
        Figure content;
        Pen pen;
        if (node instanceof Node.Compound compound) {
            title = compound.kind().title();
            Ink ink = compound.kind() == CompoundKind.FORALL ? Role.ACCENT : Role.MUTED;
            List<Figure> parts = IntStream.range(0, subgraphs.size())
                    .mapToObj(index -> part(role(compound, index), subgraphs.get(index)))
                    .toList();
            content = Figures.column(
                    2,
                    Anchor.START,
                    Figures.row(
                            5,
                            foldButton(path, parts.isEmpty(), ink),
                            Figures.text(title, Lettering.HEADING.sized(14).in(ink)),
                            parts.isEmpty()
                                    ? Figures.text(
                                            Quantities.count(
                                                    compound.subgraphs().stream()
                                                            .mapToLong(graph -> graph.allNodes()
                                                                    .size())
                                                            .sum(),
                                                    "node"),
                                            Lettering.NOTE)
                                    : Figure.EMPTY),
                    Figures.row(6, Anchor.START, parts));
            pen = tinted(ink);
        } else {
            Opcode opcode = ((Node.Simple) node).opcode();
            title = opcode.title();
            content = Figures.text(title, Lettering.BODY.sized(12));
            pen = opcode == Opcode.A_ELEMENT ? ARRAY_READ : SIMPLE;
        }
        double width = Math.max(
                content.width() + 14,
                Math.max(pitch(node.inputs()) * node.inputs().size(), PORT_PITCH * outputs.size()));
        boolean numberOutputs =
                node instanceof Node.Compound || outputs.keySet().stream().anyMatch(port -> port > 1);
        double height = content.height() + (numberOutputs ? 21 : 12);
        Sketch sketch = new Sketch();
        sketch.box(0, 0, width, height, 5, pen);
        sketch.target(0, 0, width, height, new GraphNode(path, node.span()), hint(title, node, outputs));
        sketch.place((width - content.width()) / 2, 9, content);
        numberPorts(sketch, node.inputs(), width, 6);
        node.inputs().forEach((port, operand) -> {
            if (operand instanceof Operand.Literal literal) {
                Figure text = literal(literal);
                double x = portX(node.inputs(), port, width);
                sketch.place(x - text.width() / 2, -HEADROOM, text);
                sketch.line(List.of(new Point(x, -4), new Point(x, 0)), Pen.line(Role.GOOD, 1));
            }
        });
        if (numberOutputs) {
            numberPorts(sketch, outputs, width, height - 6);
        }
        return sketch.figure();
    }

    /** Ports are evenly spaced about the middle of their node. */
    static double portX(SortedMap<Integer, ? extends Operand> ports, int port, double width) {
        double pitch = Math.min(width / ports.size(), Math.max(2 * PORT_PITCH, pitch(ports)));
        return width / 2 + (ports.headMap(port).size() - (ports.size() - 1) / 2.0) * pitch;
    }

    /** The space above a node's box, in which its literals stand. */
    static double headroom(Node node) {
        return node.inputs().values().stream().anyMatch(Operand.Literal.class::isInstance) ? HEADROOM : 0;
    }

    private static double pitch(SortedMap<Integer, ? extends Operand> ports) {
        return ports.values().stream()
                .mapToDouble(operand -> operand instanceof Operand.Literal literal
                        ? literal(literal).width() + 4
                        : 0)
                .reduce(PORT_PITCH, Math::max);
    }

    private static void numberPorts(
            Sketch sketch, SortedMap<Integer, ? extends Operand> ports, double width, double y) {
        ports.keySet().forEach(port -> sketch.text(portX(ports, port, width), y, port.toString(), Anchor.MIDDLE, PORT));
    }

    private static Figure foldButton(List<Integer> path, boolean folded, Ink ink) {
        Sketch sketch = new Sketch();
        sketch.box(0, 0, 15, 15, 3, Pen.fill(Role.PAPER).outlined(ink, 1));
        sketch.line(List.of(new Point(4, 7.5), new Point(11, 7.5)), Pen.line(ink, 1.4));
        if (folded) {
            sketch.line(List.of(new Point(7.5, 4), new Point(7.5, 11)), Pen.line(ink, 1.4));
        }
        return Figures.standingFor(
                new GraphNode.Fold(path), folded ? "Click to unfold" : "Click to fold", sketch.figure());
    }

    private static Figure part(String role, Figure graph) {
        Figure body = graph.marks().isEmpty() ? Figures.text("empty", Lettering.NOTE.sized(10)) : graph;
        return Figures.card(
                Figures.column(3, Anchor.START, Figures.text(role, Lettering.NOTE), body),
                5,
                Pen.fill(Role.PAPER).outlined(Role.RULE, 1));
    }

    private static String role(Node.Compound compound, int index) {
        return switch (compound.kind()) {
            case FORALL -> List.of("generator", "body", "returns").get(index);
            case LOOP_A, LOOP_B -> List.of("init", "test", "body", "returns").get(index);
            case SELECT ->
                compound.subgraphs().size() == 3
                        ? List.of("selector", "else", "then").get(index)
                        : index == 0 ? "selector" : "arm " + (index - 1);
            case TAG_CASE -> "arm " + index;
        };
    }

    private static String hint(String title, Node node, SortedMap<Integer, Operand.Edge> outputs) {
        StringBuilder hint = new StringBuilder(title);
        if (!node.span().equals(Span.NONE)) {
            hint.append(", line ").append(node.span().line());
        }
        node.inputs().forEach((port, value) -> hint.append("\nin ").append(describe(port, value)));
        outputs.forEach((port, value) -> hint.append("\nout ").append(describe(port, value)));
        return hint.toString();
    }

    private static String describe(int port, Operand value) {
        return port + ":  " + (value.name() == null ? "" : value.name() + ": ") + TypeText.of(value.type());
    }

    private static Figure pill(String text) {
        Lettering lettering = Lettering.CODE.sized(11);
        double width = Math.max(18, lettering.width(text) + 12);
        Sketch sketch = new Sketch();
        sketch.box(0, 0, width, 18, 9, Pen.fill(Role.MUTED.blend(Role.PAPER, 0.8)));
        sketch.text(width / 2, 9, text, Anchor.MIDDLE, lettering);
        return sketch.figure();
    }

    private static Pen tinted(Ink ink) {
        return Pen.fill(ink.tint()).outlined(ink, 1);
    }
}
