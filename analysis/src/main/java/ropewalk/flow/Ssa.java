package ropewalk.flow;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.flow.FlowGraph.Node;
import ropewalk.ir.Expr;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;

/**
 * A procedure in static single assignment form, with φ-functions placed on dominance frontiers as by Cytron and others.
 * Whatever may change a variable, or any element of an array, makes a new version of it.
 */
public final class Ssa {
    /** The value that a node gives a variable, or with {@code merged} the φ just before it. The entry gives the first. */
    public record Version(Variable variable, Node node, boolean merged) {}

    private final Unit unit;
    private final FlowGraph flow;
    private final Dominators dominators;
    private final Map<Node, Set<Variable>> defined = new HashMap<>();
    private final Map<Node, Set<Variable>> merged = new HashMap<>();

    public Ssa(Unit unit, FlowGraph flow) {
        this.unit = unit;
        this.flow = flow;
        this.dominators = new Dominators(flow);
        Effects effects = new Effects(unit);
        for (Node node : flow.graph().vertexSet()) {
            node.statement().ifPresent(step -> defined.put(node, targetsOf(step, effects)));
        }
        flow.graph().vertexSet().forEach(node -> definedBy(node).forEach(variable -> merge(variable, node)));
    }

    private Set<Variable> targetsOf(Step step, Effects effects) {
        Set<Variable> targets = effects.targetsIn(List.of(Steps.head(step)));
        boolean unknown = step instanceof Step.Opaque
                || Steps.calls(step)
                        .anyMatch(call -> unit.procedure(call.procedure())
                                        .flatMap(callee ->
                                                Kernel.of(unit, callee).obstacle())
                                        .isPresent()
                                || unit.procedure(call.procedure()).isEmpty());
        boolean shared =
                targets.stream().anyMatch(target -> unit.declarationOf(target).sharing() != Declaration.Sharing.NONE);
        for (Declaration other : unknown || shared ? unit.declarations().values() : List.<Declaration>of()) {
            boolean pointer = targets.stream()
                    .anyMatch(target -> unit.declarationOf(target).sharing() == Declaration.Sharing.POINTER);
            if (other.sharing() == Declaration.Sharing.POINTER
                    || ((unknown || pointer) && other.sharing() == Declaration.Sharing.TARGET)
                    || (unknown && other.scope() == Declaration.Scope.GLOBAL)) {
                targets.add(other.variable());
            }
        }
        return targets;
    }

    private void merge(Variable variable, Node definition) {
        Deque<Node> waiting = new ArrayDeque<>(List.of(definition));
        while (!waiting.isEmpty()) {
            for (Node join : dominators.frontierOf(waiting.remove())) {
                if (merged.computeIfAbsent(join, unused -> new LinkedHashSet<>())
                        .add(variable)) {
                    waiting.add(join);
                }
            }
        }
    }

    public FlowGraph flow() {
        return flow;
    }

    public Set<Variable> definedBy(Node node) {
        return defined.getOrDefault(node, Set.of());
    }

    /** The variables that a node's own statement reads. */
    public Set<Variable> readBy(Node node) {
        Set<Variable> read = new LinkedHashSet<>();
        node.statement().ifPresent(step -> {
            List<Expr> held = Steps.expressions(step);
            boolean setsScalar = step instanceof Step.Assign assign && assign.target() instanceof Variable;
            held.subList(setsScalar ? 1 : 0, held.size()).forEach(expression -> read.addAll(Trees.free(expression)));
            read.addAll(step instanceof Step.Opaque opaque ? opaque.mentions() : Set.of());
        });
        return read;
    }

    /** The variables that have a φ before a node, whether or not anything reads it. */
    public Set<Variable> mergedAt(Node node) {
        return merged.getOrDefault(node, Set.of());
    }

    /** The version that a node's statement finds. */
    public Version before(Node node, Variable variable) {
        return mergedAt(node).contains(variable)
                ? new Version(variable, node, true)
                : after(dominators.above(node), variable);
    }

    public Version after(Node node, Variable variable) {
        Node at = node;
        while (!at.equals(flow.entry()) && !definedBy(at).contains(variable)) {
            if (mergedAt(at).contains(variable)) {
                return new Version(variable, at, true);
            }
            at = dominators.above(at);
        }
        return new Version(variable, at, false);
    }

    /** A φ's operands, one for each statement that can come before it. */
    public List<Version> operandsOf(Version merge) {
        return dominators.predecessors(merge.node()).stream()
                .map(from -> after(from, merge.variable()))
                .toList();
    }

    /** Every version whose value a version may be, itself included. */
    public Set<Version> sourcesOf(Version version) {
        Set<Version> found = new LinkedHashSet<>(List.of(version));
        Deque<Version> waiting = new ArrayDeque<>(found);
        while (!waiting.isEmpty()) {
            Version next = waiting.remove();
            if (next.merged()) {
                operandsOf(next).stream().filter(found::add).forEach(waiting::add);
            }
        }
        return found;
    }
}
