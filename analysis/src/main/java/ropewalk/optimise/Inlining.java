package ropewalk.optimise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Region;
import ropewalk.optimise.flow.Routine;
import ropewalk.optimise.flow.Task;

/**
 * Replaces calls by the bodies of their functions while the caller stays within a budget of nodes. Only the foralls
 * of the entry can be distributed, so functions that hold foralls come first and have the larger budget.
 */
final class Inlining {
    static final int BUDGET = 3_000;
    private static final int BUDGET_FOR_FORALLS = 12_000;
    /** Passes take time in proportion to size times depth, so a function nested more deeply than this stays a call. */
    private static final int DEEPEST = 40;

    private record Callee(If1Function function, int size, boolean hasForall) {}

    private record Site(Operation call, Callee callee) {}

    private final Map<String, Callee> callees = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Makes a function that is not recursive available for inlining. */
    void offer(If1Function function) {
        if (depth(function.body()) > DEEPEST) {
            return;
        }
        List<Node> nodes = function.body().allNodes();
        boolean hasForall = nodes.stream()
                .anyMatch(node -> node instanceof Node.Compound compound && compound.kind() == CompoundKind.FORALL);
        callees.put(function.name(), new Callee(function, nodes.size(), hasForall));
    }

    private static int depth(Graph graph) {
        int deepest = 0;
        for (Node node : graph.nodes()) {
            if (node instanceof Node.Compound compound) {
                for (Graph subgraph : compound.subgraphs()) {
                    deepest = Math.max(deepest, 1 + depth(subgraph));
                }
            }
        }
        return deepest;
    }

    /** Tells whether anything was inlined. */
    boolean run(Region body) {
        Map<Task, If1Function> chosen = choose(body.allTasks());
        body.innermostFirst(region -> {
            for (Task task : region.takeTasks()) {
                If1Function function = chosen.get(task);
                region.tasks().addAll(function == null ? List.of(task) : inlined((Operation) task, function));
            }
        });
        return !chosen.isEmpty();
    }

    private Map<Task, If1Function> choose(List<Task> tasks) {
        List<Site> sites = new ArrayList<>();
        for (Task task : tasks) {
            if (task instanceof Operation call && call.opcode() == Opcode.CALL) {
                Callee callee = callees.get(call.callee());
                if (callee != null) {
                    sites.add(new Site(call, callee));
                }
            }
        }
        sites.sort(Comparator.comparing((Site site) -> !site.callee().hasForall())
                .thenComparingInt(site -> site.callee().size()));
        Map<Task, If1Function> chosen = new HashMap<>();
        int size = tasks.size();
        for (Site site : sites) {
            int grown = size - 1 + site.callee().size();
            if (grown <= (site.callee().hasForall() ? BUDGET_FOR_FORALLS : BUDGET)) {
                chosen.put(site.call(), site.callee().function());
                size = grown;
            }
        }
        return chosen;
    }

    private static List<Task> inlined(Operation call, If1Function function) {
        Routine copy = Routine.of(function);
        for (int i = 0; i < copy.parameters().size(); i++) {
            copy.parameters().get(i).become(call.input(i + 1));
        }
        return copy.body().standingFor(call);
    }
}
