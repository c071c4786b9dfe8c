package ropewalk.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Node;
import ropewalk.if1.Operand;
import ropewalk.ir.Expr;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/**
 * Lowers {@code for initial} to a while loop. The initial values are the first iteration, so results take values once
 * before the loop and again at the end of each pass; an {@code old} result takes those that a pass began with.
 */
final class LoopLowering {
    private static final int INIT = 0;
    private static final int TEST = 1;
    private static final int BODY = 2;
    private static final int RETURNS = 3;

    private final GraphLowering graph;
    private final Node.Compound node;
    private final Map<Integer, Expr> inputs;
    private final List<Statement> statements;
    /** The value on each port between passes. */
    private final Map<Integer, Expr> current;

    private final SortedMap<Integer, Variable> carried = new TreeMap<>();
    private final Map<Clause, Accumulator> accumulators = new LinkedHashMap<>();

    LoopLowering(GraphLowering graph, Node.Compound node) {
        this.graph = graph;
        this.node = node;
        this.inputs = graph.inputs(node);
        this.statements = graph.statements();
        this.current = new HashMap<>(inputs);
    }

    void lower() {
        graph.inner(node, INIT, inputs, statements).outputs().forEach(this::initialise);
        GraphLowering returns = graph.inner(node, RETURNS, inputs, statements);
        Map<Clause, Expr> collected = new LinkedHashMap<>();
        Clause.of(returns).forEach(clause -> collected.put(clause, collect(clause)));
        accumulators.values().forEach(accumulator -> statements.addAll(accumulator.before()));
        statements.addAll(steps(false));
        statements.add(node.kind() == CompoundKind.LOOP_B ? testFirst() : testLast());
        accumulators.values().forEach(accumulator -> statements.addAll(accumulator.after()));
        collected.forEach(Clause::finish);
        returns.outputs().forEach((port, value) -> graph.bind(node, port, value));
    }

    private void initialise(int port, Expr value) {
        Operand redefinition = node.subgraphs().get(BODY).outputs().get(port);
        if (redefinition == null
                || (redefinition instanceof Operand.Edge edge
                        && edge.node() == Operand.Edge.BOUNDARY
                        && edge.port() == port)) {
            graph.temporaries().pin(value);
            current.put(port, value);
            return;
        }
        String name = node.subgraphs()
                .get(INIT)
                .outputs()
                .getOrDefault(port, redefinition)
                .name();
        Variable variable = GraphLowering.variable(name != null ? name : redefinition.name(), "carried", value.type());
        statements.add(new Statement.Declare(variable));
        statements.add(new Statement.Assign(variable, value));
        carried.put(port, variable);
        current.put(port, variable);
    }

    private Expr collect(Clause clause) {
        if (clause.isFinal()) {
            return clause.value(current);
        }
        String name = graph.name(node.label(), clause.output().orElse(0));
        LoopResult result = clause.result(name, clause.value(current), clause.mask(current), null);
        accumulators.put(clause, Accumulator.of(result));
        return result.target();
    }

    private List<Statement> steps(boolean old) {
        List<Statement> steps = new ArrayList<>();
        accumulators.forEach((clause, accumulator) -> {
            if (clause.isOld() == old) {
                steps.add(accumulator.step(clause.value(current), clause.mask(current)));
            }
        });
        return steps;
    }

    private Statement testFirst() {
        Block test = graph.inner(node, TEST, current, new ArrayList<>()).block();
        List<Statement> body = new ArrayList<>();
        Map<Integer, Expr> next = graph.inner(node, BODY, current, body).outputs();
        return new Statement.While(test.statements(), test.values().get(0), pass(body, next), node.span());
    }

    private Statement testLast() {
        List<Statement> body = new ArrayList<>();
        Map<Integer, Expr> next = new HashMap<>(current);
        next.putAll(graph.inner(node, BODY, current, body).outputs());
        Expr test = List.copyOf(graph.inner(node, TEST, next, body).outputs().values())
                .get(0);
        Variable again = new Variable("again", test.type());
        body.add(new Statement.Let(again, test));
        return new Statement.While(pass(body, next, again), again, List.of(), node.span());
    }

    /** The body, then the end of a pass. The carried variables change together, so one that is read later is saved. */
    private List<Statement> pass(List<Statement> body, Map<Integer, Expr> next, Variable... kept) {
        List<Variable> targets = List.copyOf(carried.values());
        List<Expr> values = new ArrayList<>();
        carried.forEach((port, variable) -> values.add(next.getOrDefault(port, variable)));
        values.addAll(List.of(kept));
        Block folded = Folding.fold(new Block(body, values), graph.temporaries());

        List<Statement> pass = new ArrayList<>(folded.statements());
        List<Statement> assignments = new ArrayList<>();
        Set<Variable> changed = new HashSet<>();
        for (Variable target : targets) {
            Expr value = folded.values().get(assignments.size());
            if (Trees.reads(value, changed)) {
                Variable saved = new Variable(target.name(), target.type());
                pass.add(new Statement.Let(saved, value));
                value = saved;
            }
            assignments.add(new Statement.Assign(target, value));
            changed.add(target);
        }
        pass.addAll(steps(true));
        pass.addAll(assignments);
        pass.addAll(steps(false));
        return List.copyOf(pass);
    }
}
