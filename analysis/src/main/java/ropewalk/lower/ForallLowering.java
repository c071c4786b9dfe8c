package ropewalk.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.CompileError;
import ropewalk.types.Type;

/** Lowers a Forall to one loop over the indices of its first generator. */
final class ForallLowering {
    /** A RangeGenerate, or an AScatter of {@code array}. */
    private record Generator(Node.Simple node, Expr low, Expr high, Optional<Expr> array) {
        int indexPort() {
            return array.isPresent() ? 2 : 1;
        }
    }

    private final GraphLowering graph;
    private final Node.Compound node;
    private final Map<Integer, Expr> inputs;
    private final List<Statement> body = new ArrayList<>();

    ForallLowering(GraphLowering graph, Node.Compound node) {
        this.graph = graph;
        this.node = node;
        this.inputs = graph.inputs(node);
    }

    void lower() {
        GraphLowering generating = graph.inner(node, 0, inputs, graph.statements());
        List<Generator> generators = generators(generating);
        Generator first = generators.get(0);
        Variable index = GraphLowering.variable(
                generating.name(first.node().label(), first.indexPort()), "i", Type.Scalar.INTEGER);
        generators.forEach(generator -> generate(generating, generator, first, index));

        Map<Integer, Expr> iteration = new HashMap<>(inputs);
        iteration.putAll(generating.outputs());
        iteration.putAll(graph.inner(node, 1, iteration, body).outputs());

        GraphLowering returns = graph.inner(node, 2, inputs, graph.statements());
        List<Clause> clauses = Clause.of(returns);
        List<Expr> collected = new ArrayList<>();
        for (Clause clause : clauses) {
            Expr mask =
                    Exprs.and(clause.isOld() ? Exprs.less(index, first.high()) : Exprs.TRUE, clause.mask(iteration));
            Expr value = clause.value(iteration);
            if (!mask.equals(Exprs.TRUE)) {
                // A masked value is still computed, and may fault.
                graph.temporaries().pin(value);
            }
            collected.addAll(List.of(mask, value));
        }
        Block folded = Folding.fold(new Block(body, collected), graph.temporaries());

        List<LoopResult> results = new ArrayList<>();
        for (Clause clause : clauses) {
            int at = 2 * results.size();
            results.add(
                    result(clause, folded.values().get(at + 1), folded.values().get(at), first.low()));
        }
        graph.statements()
                .add(new Statement.Forall(
                        index, first.low(), first.high(), folded.statements(), List.copyOf(results), node.span()));
        for (int k = 0; k < clauses.size(); k++) {
            clauses.get(k).finish(results.get(k).target());
        }
        returns.outputs().forEach((port, value) -> graph.bind(node, port, value));
    }

    private List<Generator> generators(GraphLowering generating) {
        List<Generator> generators = new ArrayList<>();
        for (Node inner : generating.graph().nodes()) {
            if (inner instanceof Node.Simple range && range.opcode() == Opcode.RANGE_GENERATE) {
                Expr low = generating.value(range.input(1), range.span());
                Expr high = generating.value(range.input(2), range.span());
                generators.add(new Generator(range, low, high, Optional.empty()));
            } else if (inner instanceof Node.Simple scatter && scatter.opcode() == Opcode.A_SCATTER) {
                Expr array = generating.value(scatter.input(1), scatter.span());
                graph.temporaries().pin(array);
                generators.add(
                        new Generator(scatter, Exprs.lowerBound(array), Exprs.upperBound(array), Optional.of(array)));
            }
        }
        if (generators.isEmpty()) {
            throw new CompileError(node.span(), "this Forall has no generator");
        }
        return generators;
    }

    /** Gives a generator's outputs their values in one iteration. */
    private void generate(GraphLowering generating, Generator generator, Generator first, Variable index) {
        Node.Simple source = generator.node();
        generating.claim(source);
        GraphLowering within = graph.inner(node, 1, inputs, body);
        Expr position = index;
        if (source.label() != first.node().label()) {
            List<Expr> bounds = List.of(first.low(), first.high(), generator.low(), generator.high());
            graph.statements()
                    .add(new Statement.Perform(
                            new Expr.Apply(Primitive.SAME_LENGTH, bounds, Type.Scalar.NULL, node.span())));
            position = within.let(
                    generating.name(source.label(), generator.indexPort()),
                    Exprs.add(index, Exprs.subtract(generator.low(), first.low())));
        }
        generating.bind(source, generator.indexPort(), position);
        if (generator.array().isPresent() && !generating.uses(source.label(), 1).isEmpty()) {
            Expr element = Exprs.element(generator.array().get(), position, source.span());
            generating.bind(source, 1, within.let(generating.name(source.label(), 1), element));
        }
    }

    /** An ASetL that alone uses a gathered array becomes the gather's lower bound, and names it. */
    private LoopResult result(Clause clause, Expr value, Expr mask, Expr low) {
        int port = clause.output().orElse(0);
        List<GraphLowering.Use> uses = graph.uses(node.label(), port);
        if (clause.isGather()
                && uses.size() == 1
                && uses.get(0).node() instanceof Node.Simple setter
                && setter.opcode() == Opcode.A_SET_L
                && graph.isAtHand(setter.input(2), node)) {
            Expr bound = graph.value(setter.input(2), setter.span());
            boolean isLow = Exprs.same(
                    graph.temporaries().definition(bound), graph.temporaries().definition(low));
            LoopResult result = clause.result(name(clause, setter, 1), value, mask, isLow ? low : bound);
            graph.claim(setter);
            graph.bind(setter, 1, result.target());
            return result;
        }
        return clause.result(name(clause, node, port), value, mask, null);
    }

    private @Nullable String name(Clause clause, Node source, int port) {
        String name = graph.name(source.label(), port);
        return name == null && clause.isGather() && graph.isForallBody() ? "row" : name;
    }
}
