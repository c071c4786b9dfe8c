package ropewalk.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import ropewalk.if1.Node;
import ropewalk.if1.Operand;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Lowers a Select or a TagCase to a chain of two-way choices. */
final class Conditionals {
    private record Arm(Expr condition, Block block) {}

    private final GraphLowering graph;
    private final Node.Compound node;
    private final Map<Integer, Expr> inputs;

    Conditionals(GraphLowering graph, Node.Compound node) {
        this.graph = graph;
        this.node = node;
        this.inputs = graph.inputs(node);
    }

    void select() {
        GraphLowering selector = graph.inner(node, 0, inputs, graph.statements());
        Expr chosen = List.copyOf(selector.outputs().values()).get(0);
        List<Arm> arms = new ArrayList<>();
        for (int arm = node.subgraphs().size() - 2; arm >= 0; arm--) {
            arms.add(new Arm(
                    selects(chosen, arm),
                    graph.inner(node, arm + 1, inputs, new ArrayList<>()).block()));
        }
        chain(arms);
    }

    /** Undoes the conversion of a test to an integer. */
    private Expr selects(Expr selector, int arm) {
        Expr number = Expr.Constant.of(arm);
        if (graph.temporaries().definition(selector) instanceof Expr.Apply conversion
                && Exprs.is(conversion, Primitive.CHOOSE)
                && conversion.operand(1).equals(number)
                && conversion.operand(2).equals(Expr.Constant.of(arm - 1))) {
            return conversion.operand(0);
        }
        return selector.type() == Type.Scalar.BOOLEAN ? selector : Exprs.equal(selector, number);
    }

    void tagCase() {
        Expr union = inputs.getOrDefault(1, Expr.Constant.NIL);
        List<Type.Field> tags = ((Type.UnionOf) union.type()).tags();
        Expr tag = Expr.Apply.of(Primitive.TAG, Type.Scalar.INTEGER, union);
        List<Arm> arms = new ArrayList<>();
        for (int arm : node.armOfTag().stream().distinct().toList()) {
            Expr condition = Exprs.FALSE;
            for (int k = 0; k < tags.size(); k++) {
                if (node.armOfTag().get(k) == arm) {
                    condition = Exprs.or(condition, Exprs.equal(tag, Expr.Constant.of(k)));
                }
            }
            Type payloadType = tags.get(node.armOfTag().indexOf(arm)).type();
            arms.add(new Arm(condition, tagArm(arm, union, payloadType)));
        }
        chain(arms);
    }

    private Block tagArm(int arm, Expr union, Type payloadType) {
        List<Statement> statements = new ArrayList<>();
        GraphLowering outline = graph.inner(node, arm, inputs, statements);
        Map<Integer, Expr> within = new HashMap<>(inputs);
        Expr payload = Expr.Apply.of(Primitive.PAYLOAD, payloadType, union);
        if (!outline.uses(Operand.Edge.BOUNDARY, 1).isEmpty()) {
            within.put(1, outline.let(outline.name(Operand.Edge.BOUNDARY, 1), payload));
        }
        return graph.inner(node, arm, within, statements).block();
    }

    /** The last arm is taken when no other is. */
    private void chain(List<Arm> arms) {
        Block rest = arms.get(arms.size() - 1).block();
        for (int k = arms.size() - 2; k >= 0; k--) {
            boolean outermost = k == 0;
            List<Expr> values = rest.values();
            rest = choice(
                    arms.get(k),
                    rest,
                    index -> GraphLowering.variable(
                            outermost ? graph.name(node.label(), index + 1) : null,
                            "chosen",
                            values.get(index).type()));
        }
        graph.statements().addAll(rest.statements());
        for (int index = 0; index < rest.values().size(); index++) {
            graph.define(node, index + 1, rest.values().get(index));
        }
    }

    private static Block choice(Arm arm, Block otherwise, IntFunction<Variable> newResult) {
        Block then = arm.block();
        if (then.values().size() == 1 && isSimple(then) && isSimple(otherwise)) {
            return new Block(
                    List.of(),
                    List.of(Exprs.choose(
                            arm.condition(),
                            then.values().get(0),
                            otherwise.values().get(0))));
        }
        List<Statement> statements = new ArrayList<>();
        List<Variable> results = new ArrayList<>();
        for (int index = 0; index < then.values().size(); index++) {
            results.add(newResult.apply(index));
            statements.add(new Statement.Declare(results.get(index)));
        }
        statements.add(new Statement.If(arm.condition(), assigning(then, results), assigning(otherwise, results)));
        return new Block(statements, List.copyOf(results));
    }

    private static boolean isSimple(Block block) {
        return block.statements().isEmpty() && Folding.isSmall(block.values().get(0));
    }

    private static List<Statement> assigning(Block block, List<Variable> results) {
        List<Statement> statements = new ArrayList<>(block.statements());
        for (int index = 0; index < results.size(); index++) {
            statements.add(
                    new Statement.Assign(results.get(index), block.values().get(index)));
        }
        return List.copyOf(statements);
    }
}
