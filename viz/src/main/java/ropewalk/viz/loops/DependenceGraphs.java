package ropewalk.viz.loops;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.TransitiveReduction;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleDirectedGraph;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.ReducedGraph;
import ropewalk.flow.Headings;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.graph.Diagram;

/** Dependences between statements, and between tiles, as graphs. Slow enough for a background thread. */
public final class DependenceGraphs {
    private static final int MOST_TILES = 150;
    private static final int MOST_LABELS = 4;

    private record Bundle(Instruction source, Instruction sink, Dependence.Kind kind) {}

    private DependenceGraphs() {}

    /** The reduced graph. Dependences of one kind between two statements share an arrow, which lists their vectors. */
    public static Figure reduced(Scop scop, List<Dependence> dependences) {
        Diagram<Instruction> diagram = new Diagram<>();
        for (Instruction statement : scop.instructions()) {
            Ink ink = new Ink.OfRank(scop.instructions().indexOf(statement));
            Figure text = Figures.row(
                    7,
                    Figures.text(statement.name(), Lettering.HEADING),
                    Diagram.code(Headings.of(statement.body().get(0), scop.unit())));
            diagram.add(
                    statement,
                    Figures.standingFor(
                            new Subject.Code(statement.span()),
                            statement.domain().toString(),
                            Figures.card(text, 7, Pen.fill(ink.tint()).outlined(ink, 1.2))));
        }
        Map<Bundle, List<ReducedGraph.Edge>> bundles = ReducedGraph.of(scop, dependences).edgeSet().stream()
                .collect(Collectors.groupingBy(
                        edge -> new Bundle(
                                edge.dependence().source(),
                                edge.dependence().sink(),
                                edge.dependence().kind()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        bundles.forEach((bundle, edges) -> diagram.connect(
                bundle.source(), bundle.sink(), DependenceInks.of(bundle.kind()), label(edges, bundle.kind())));
        List<Figure> keys = bundles.keySet().stream()
                .map(Bundle::kind)
                .distinct()
                .sorted()
                .map(DependenceInks::key)
                .toList();
        return Figures.column(
                10,
                Anchor.MIDDLE,
                diagram.draw(),
                keys.isEmpty() ? Figures.text("No dependences", Lettering.NOTE) : Figures.row(14, Anchor.MIDDLE, keys));
    }

    private static Figure label(List<ReducedGraph.Edge> edges, Dependence.Kind kind) {
        Lettering lettering =
                Lettering.NOTE.in(Objects.requireNonNull(DependenceInks.of(kind).line()));
        Map<String, Dependence> byText = new LinkedHashMap<>();
        edges.forEach(edge -> byText.putIfAbsent(
                edge.dependence().from().array() + (edge.vector().isEmpty() ? "" : " " + edge.distances()),
                edge.dependence()));
        List<Figure> lines = new ArrayList<>();
        byText.forEach((text, dependence) -> lines.add(Figures.standingFor(
                new Subject.Code(dependence.to().span()),
                dependence.from().text() + " → " + dependence.to().text(),
                Figures.text(Quantities.signed(text), lettering))));
        if (lines.size() > MOST_LABELS + 1) {
            lines.subList(MOST_LABELS, lines.size()).clear();
            lines.add(Figures.text("and " + (byText.size() - MOST_LABELS) + " more", lettering));
        }
        return Figures.column(0, Anchor.START, lines);
    }

    /** Which tiles wait for which, leaving out an arrow that others imply. A tile has its number and its colour of the instances' figure. */
    public static Figure tiles(RegionPicture picture) {
        int count = picture.groupCount(Grouping.TILE);
        if (count == 0 || count > MOST_TILES) {
            return Figures.text(
                    count == 0
                            ? "This schedule has no tiles"
                            : count + " tiles are too many to draw: choose smaller sizes",
                    Lettering.NOTE);
        }
        Diagram<Integer> diagram = new Diagram<>();
        Graph<Integer, DefaultEdge> graph = new SimpleDirectedGraph<>(DefaultEdge.class);
        for (int tile = 0; tile < count; tile++) {
            Ink ink = new Ink.OfRank(tile);
            graph.addVertex(tile);
            diagram.add(
                    tile,
                    Figures.card(
                            Figures.text(" " + (tile + 1) + " ", Lettering.BODY.in(new Ink.LegibleOn(ink))),
                            4,
                            Pen.fill(ink)));
        }
        // Where updates have changed places, the nearest dependences no longer imply the others.
        for (RegionPicture.Arrow arrow : Stream.of(RegionPicture.Basis.NEAREST, RegionPicture.Basis.MEMORY)
                .flatMap(basis -> picture.arrows(basis).stream())
                .toList()) {
            int from = picture.groupOf(arrow.from(), Grouping.TILE);
            int to = picture.groupOf(arrow.to(), Grouping.TILE);
            // An arrow that leads back joins updates whose order is free.
            if (from >= 0 && from < to) {
                graph.addEdge(from, to);
            }
        }
        TransitiveReduction.INSTANCE.reduce(graph);
        graph.edgeSet()
                .forEach(edge -> diagram.connect(
                        graph.getEdgeSource(edge), graph.getEdgeTarget(edge), Pen.line(Role.MUTED, 1), Figure.EMPTY));
        return Figures.column(
                12,
                Anchor.MIDDLE,
                Figures.text("Which tiles wait for which", Lettering.HEADING),
                diagram.draw(),
                Figures.text("Arrows that others imply are left out", Lettering.NOTE));
    }
}
