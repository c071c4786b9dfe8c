package ropewalk.sisal.draft;

/** Where a value comes from. */
public sealed interface Origin {
    record Literal(String text) implements Origin {}

    /** An output of a node, or for node 0 an input of the graph. */
    record Port(GraphDraft graph, int node, int port) implements Origin {}

    /** A loop's own value, counted from 1. Its port follows the loop's inputs, whose number is known only at the end. */
    record LoopValue(GraphDraft graph, int index) implements Origin {}
}
