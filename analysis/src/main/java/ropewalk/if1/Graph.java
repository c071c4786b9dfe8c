package ropewalk.if1;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import ropewalk.types.Type;

/**
 * An acyclic dataflow graph.
 *
 * @param nodes in rising order of label, which is an order in which they can run
 * @param outputs what arrives at each output port of the boundary
 */
public record Graph(List<Node> nodes, SortedMap<Integer, Operand> outputs) {
    /** The nodes of this graph and of all graphs within it, each before those that it holds. */
    public List<Node> allNodes() {
        List<Node> all = new ArrayList<>();
        collectNodes(all);
        return all;
    }

    /** The names of the functions that are called here at any depth, as the calls spell them. */
    public List<String> callees() {
        return allNodes().stream()
                .filter(node -> node instanceof Node.Simple simple && simple.opcode() == Opcode.CALL)
                .map(call -> ((Operand.Literal) call.input(1)).text())
                .distinct()
                .toList();
    }

    /** The type that the edges leaving a node's first port declare, by label. A node that nothing reads has none. */
    public Map<Integer, Type> resultTypes() {
        Map<Integer, Type> types = new HashMap<>();
        Consumer<Operand> note = operand -> {
            if (operand instanceof Operand.Edge edge && edge.port() == 1) {
                types.putIfAbsent(edge.node(), edge.type());
            }
        };
        nodes.forEach(node -> node.inputs().values().forEach(note));
        outputs.values().forEach(note);
        return types;
    }

    private void collectNodes(List<Node> all) {
        for (Node node : nodes) {
            all.add(node);
            if (node instanceof Node.Compound compound) {
                compound.subgraphs().forEach(subgraph -> subgraph.collectNodes(all));
            }
        }
    }
}
