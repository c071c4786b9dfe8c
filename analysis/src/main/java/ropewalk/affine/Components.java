package ropewalk.affine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The components of a nest's dependence graph, by Warshall's closure. */
final class Components {
    private Components() {}

    /**
     * The strong components, or else the weak ones, in an order that the edges allow and as near to the source's as
     * that lets them be.
     */
    static List<List<Statement>> of(List<Statement> statements, List<Edge> edges, boolean strong) {
        List<BitSet> ancestors = ancestors(statements, edges, strong);
        List<List<Statement>> components = new ArrayList<>();
        BitSet left = new BitSet();
        left.set(0, statements.size());
        int next = 0;
        while (next >= 0) {
            int candidate = next;
            BitSet before = (BitSet) ancestors.get(candidate).clone();
            before.and(left);
            if (before.stream().allMatch(other -> ancestors.get(other).get(candidate))) {
                components.add(before.stream().mapToObj(statements::get).toList());
                left.andNot(before);
                next = left.nextSetBit(0);
            } else {
                next = left.nextSetBit(candidate + 1);
            }
        }
        return components;
    }

    private static List<BitSet> ancestors(List<Statement> statements, List<Edge> edges, boolean strong) {
        Map<Statement, Integer> places = new HashMap<>();
        List<BitSet> ancestors = new ArrayList<>();
        for (Statement statement : statements) {
            BitSet itself = new BitSet();
            itself.set(places.size());
            ancestors.add(itself);
            places.put(statement, places.size());
        }
        for (Edge edge : edges) {
            int source = Objects.requireNonNull(places.get(edge.source()));
            int sink = Objects.requireNonNull(places.get(edge.sink()));
            ancestors.get(sink).set(source);
            if (!strong) {
                ancestors.get(source).set(sink);
            }
        }
        for (int via = 0; via < ancestors.size(); via++) {
            for (BitSet reaching : ancestors) {
                if (reaching.get(via)) {
                    reaching.or(ancestors.get(via));
                }
            }
        }
        return ancestors;
    }
}
