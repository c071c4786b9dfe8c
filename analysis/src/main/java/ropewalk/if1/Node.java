package ropewalk.if1;

import java.util.List;
import java.util.SortedMap;
import ropewalk.source.Span;

/** An operation. Ports count from 1, and those of records and unions may have gaps. */
public sealed interface Node {
    /** Unique within the node's graph, and greater than the label of every node that feeds it. */
    int label();

    SortedMap<Integer, Operand> inputs();

    /** The whole expression that the node computes, or its line in an IF1 file. */
    Span span();

    /** The customary name of the operation, such as {@code AElement} or {@code Forall}. */
    default String title() {
        return this instanceof Simple simple
                ? simple.opcode().title()
                : ((Compound) this).kind().title();
    }

    default Operand input(int port) {
        Operand operand = inputs().get(port);
        if (operand == null) {
            throw new IllegalArgumentException("node " + label() + " has no input " + port);
        }
        return operand;
    }

    record Simple(int label, Opcode opcode, SortedMap<Integer, Operand> inputs, Span span) implements Node {}

    /**
     * A node that holds graphs, in the order that its kind states.
     *
     * @param armOfTag for a TagCase, the index of each tag's subgraph; empty for other kinds
     */
    record Compound(
            int label,
            CompoundKind kind,
            List<Graph> subgraphs,
            List<Integer> armOfTag,
            SortedMap<Integer, Operand> inputs,
            Span span)
            implements Node {}
}
