package ropewalk.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.LoopResult.Order;
import ropewalk.ir.LoopResult.Reduction;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.CompileError;
import ropewalk.types.Type;

/** One node of a returns graph that makes a result of a loop's values. */
final class Clause {
    private final GraphLowering returns;
    private final Node.Simple node;
    private final int valuePort;
    /** A gather's lower bound or a reduction's start. */
    private final Expr start;

    private Clause(GraphLowering returns, Node.Simple node) {
        this.returns = returns;
        this.node = node;
        this.valuePort = node.opcode().valuesPort();
        this.start = valuePort == 1 ? Expr.Constant.of(1) : returns.value(node.input(valuePort - 1), node.span());
    }

    /** Claims the clauses of a returns graph, and computes what they need before the loop. */
    static List<Clause> of(GraphLowering returns) {
        List<Clause> clauses = new ArrayList<>();
        for (Node node : returns.graph().nodes()) {
            returns.claim(node);
            if (!isRest(node)) {
                clauses.add(new Clause(returns, (Node.Simple) node));
            }
        }
        return clauses;
    }

    private static boolean isRest(Node node) {
        return node instanceof Node.Simple simple && simple.opcode() == Opcode.REST_VALUES;
    }

    /** Whether the last iteration is left out. */
    boolean isOld() {
        return returns.source(node.input(valuePort)).filter(Clause::isRest).isPresent();
    }

    /** Whether this is a plain {@code value of}. */
    boolean isFinal() {
        return node.opcode() == Opcode.FINAL_VALUE && !isOld() && !node.inputs().containsKey(valuePort + 1);
    }

    boolean isGather() {
        return node.opcode() == Opcode.A_GATHER;
    }

    /** The one output of the loop that this clause feeds, if it feeds nothing else. */
    Optional<Integer> output() {
        List<GraphLowering.Use> uses = returns.uses(node.label(), 1);
        return uses.size() == 1 && uses.get(0).node() == null
                ? Optional.of(uses.get(0).port())
                : Optional.empty();
    }

    Expr value(Map<Integer, Expr> iteration) {
        return current(node.input(valuePort), iteration);
    }

    /** The mask, which is true where there is none. */
    Expr mask(Map<Integer, Expr> iteration) {
        Operand mask = node.inputs().get(valuePort + 1);
        return mask == null ? Exprs.TRUE : current(mask, iteration);
    }

    private Expr current(Operand multiple, Map<Integer, Expr> iteration) {
        Operand operand = returns.source(multiple)
                .filter(Clause::isRest)
                .map(rest -> rest.input(1))
                .orElse(multiple);
        Expr value = operand instanceof Operand.Edge edge && edge.node() == Operand.Edge.BOUNDARY
                ? iteration.get(edge.port())
                : null;
        if (value == null) {
            throw new CompileError(node.span(), node.opcode().title() + " must take values that its loop makes");
        }
        return value;
    }

    /** What the loop should collect for this clause. {@link #finish} makes the clause's own result of it. */
    LoopResult result(@Nullable String name, Expr value, Expr condition, @Nullable Expr lowerBound) {
        Expr mask = condition.equals(Exprs.TRUE) ? null : condition;
        Type type = value.type();
        if (node.opcode() == Opcode.FINAL_VALUE) {
            return new LoopResult.Last(GraphLowering.variable(name, "last", type), value, mask);
        } else if (isGather()) {
            Type gathered = returns.uses(node.label(), 1).stream()
                    .findFirst()
                    .map(use -> use.edge().type().resolved())
                    .orElse(new Type.ArrayOf(type));
            Variable target = GraphLowering.variable(name, "result", gathered);
            return new LoopResult.Gather(target, value, mask, lowerBound != null ? lowerBound : start);
        } else if (node.opcode() == Opcode.FIRST_VALUE || !startsFromIdentity()) {
            return new LoopResult.Gather(
                    new Variable("values", new Type.ArrayOf(type)), value, mask, Expr.Constant.of(1));
        }
        Variable target = GraphLowering.variable(name, reduction().name().toLowerCase(Locale.ROOT), type);
        return new LoopResult.Reduce(target, value, mask, reduction(), order());
    }

    /** Called after the loop with what it collected. */
    void finish(Expr collected) {
        if (node.opcode() == Opcode.FIRST_VALUE) {
            returns.define(node, 1, Exprs.element(collected, start, node.span()));
        } else if (valuePort == 3 && !startsFromIdentity()) {
            Variable total = new Variable("total", start.type());
            List<Statement> statements = returns.statements();
            statements.addAll(Combining.all(total, collected, start, reduction(), order()));
            returns.bind(node, 1, total);
        } else {
            returns.bind(node, 1, collected);
        }
    }

    private boolean startsFromIdentity() {
        return reduction() == Reduction.CATENATE
                || Exprs.same(returns.temporaries().definition(start), Combining.identity(reduction(), start.type()));
    }

    private Reduction reduction() {
        return Reduction.valueOf(((Operand.Literal) node.input(1)).text().toUpperCase(Locale.ROOT));
    }

    private Order order() {
        return switch (node.opcode()) {
            case RED_LEFT -> Order.LEFT;
            case RED_RIGHT -> Order.RIGHT;
            case RED_TREE -> Order.TREE;
            default -> Order.ANY;
        };
    }
}
