package ropewalk.sisal.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Graph;
import ropewalk.if1.Node;
import ropewalk.if1.Operand;
import ropewalk.source.Span;

/** A compound node. It gains an input for each outside value that its subgraphs turn out to use. */
public final class CompoundDraft implements NodeDraft {
    private final CompoundKind kind;
    private final Span span;
    private final List<GraphDraft> subgraphs = new ArrayList<>();
    private final SortedMap<Integer, Value> inputs = new TreeMap<>();
    private final Map<Origin, Integer> importPorts = new HashMap<>();
    private List<Integer> armOfTag = List.of();

    public CompoundDraft(CompoundKind kind, Span span) {
        this.kind = kind;
        this.span = span;
    }

    /** A Select or a TagCase, whose port 1 is kept for the value that picks the arm. */
    public CompoundDraft(CompoundKind kind, Span span, Value chooser) {
        this(kind, span);
        inputs.put(1, chooser);
    }

    public GraphDraft addSubgraph() {
        GraphDraft subgraph = new GraphDraft(this);
        subgraphs.add(subgraph);
        return subgraph;
    }

    public void assignArms(List<Integer> arms) {
        armOfTag = List.copyOf(arms);
    }

    int portFor(Value outside) {
        return importPorts.computeIfAbsent(outside.origin(), unused -> {
            inputs.put(inputs.size() + 1, outside);
            return inputs.size();
        });
    }

    @Override
    public SortedMap<Integer, Value> inputs() {
        return inputs;
    }

    @Override
    public List<GraphDraft> subgraphs() {
        return subgraphs;
    }

    @Override
    public Node finish(int label, SortedMap<Integer, Operand> operands) {
        List<Graph> graphs = new ArrayList<>();
        for (GraphDraft subgraph : subgraphs) {
            graphs.add(subgraph.freeze(inputs.size()));
        }
        return new Node.Compound(label, kind, List.copyOf(graphs), armOfTag, operands, span);
    }
}
