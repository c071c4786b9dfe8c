package ropewalk.if1;

import java.util.List;
import java.util.SortedMap;

/**
 * An acyclic dataflow graph.
 *
 * @param nodes in rising order of label, which is an order in which they can run
 * @param outputs what arrives at each output port of the boundary
 */
public record Graph(List<Node> nodes, SortedMap<Integer, Operand> outputs) {}
