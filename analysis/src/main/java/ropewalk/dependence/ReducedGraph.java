package ropewalk.dependence;

import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.graph.AsUnmodifiableGraph;
import org.jgrapht.graph.DirectedPseudograph;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Allowance;
import ropewalk.source.Prose;

/** The graph with a vertex for each instruction, and an edge for each dependence. */
public final class ReducedGraph {
    /** A dependence with its vector. */
    public record Edge(Dependence dependence, List<Distance> vector) {
        /** Such as {@code (1, -2)}, or {@code (0, <)} where a distance varies. */
        public String distances() {
            return Prose.tuple(vector);
        }

        /** Such as {@code (<, >)}. */
        public String directions() {
            return Prose.tuple(vector.stream().map(Distance::direction).toList());
        }
    }

    private ReducedGraph() {}

    /** The dependences may be of any of the kinds that {@link Dependences} gives. */
    public static Graph<Instruction, Edge> of(Scop scop, List<Dependence> dependences) {
        Graph<Instruction, Edge> graph = new DirectedPseudograph<>(Edge.class);
        scop.instructions().forEach(graph::addVertex);
        Allowance measuring = new Allowance(Allowance.STAGE);
        for (Dependence dependence : dependences) {
            List<Distance> vector = measuring.pay(() -> Distance.vector(dependence));
            graph.addEdge(dependence.source(), dependence.sink(), new Edge(dependence, vector));
        }
        return new AsUnmodifiableGraph<>(graph);
    }
}
