package ropewalk.lower;

import java.util.ArrayList;
import java.util.List;
import ropewalk.if1.MessageGlobal;
import ropewalk.if1.Node;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * Lowers a call of an {@code sm_} global to one of the support library. Each is a statement of its own, so it stays
 * where it was written. A scalar travels as an array of one element.
 */
record MessageCalls(GraphLowering graph, Node.Simple node, MessageGlobal global) {
    private static final Expr ONE = Expr.Constant.of(1);

    void lower(List<Expr> in) {
        graph.bind(node, 1, in.get(in.size() - 1));
        switch (global.action()) {
            case RANK -> give(call(Operation.Support.RANK, "number", Type.Scalar.INTEGER, List.of()));
            case SIZE -> give(call(Operation.Support.RANK, "count", Type.Scalar.INTEGER, List.of()));
            case SEND ->
                graph.statements().add(new Statement.Perform(message("send", Type.Scalar.NULL, in.subList(0, 4))));
            case RECEIVE ->
                give(message(
                        "receive",
                        buffer(),
                        List.of(Expr.Constant.of(global.element().name()), in.get(0), in.get(1), in.get(2))));
            case BROADCAST_ARRAY -> give(message("broadcast", buffer(), in.subList(0, 2)));
            case SCATTER -> giveOnly(message("scatter", buffer(), in.subList(0, 1)));
            case BROADCAST -> giveOnly(message("broadcast", buffer(), List.of(alone(in.get(0)), ONE)));
            case REDUCE -> giveOnly(message("reduce", buffer(), List.of(alone(in.get(0)), in.get(1))));
        }
    }

    private Type buffer() {
        return new Type.ArrayOf(global.element());
    }

    private Expr alone(Expr scalar) {
        return let("own", Expr.Apply.of(Primitive.BUILD, buffer(), ONE, scalar));
    }

    private void giveOnly(Expr array) {
        give(Exprs.element(let("received", array), ONE, node.span()));
    }

    private void give(Expr value) {
        String name = graph.name(node.label(), 2);
        graph.bind(node, 2, let(name == null ? "result" : name, value));
    }

    private Variable let(String name, Expr value) {
        Variable variable = new Variable(name, value.type());
        graph.statements().add(new Statement.Let(variable, value));
        return variable;
    }

    private Expr message(String method, Type result, List<Expr> arguments) {
        List<Expr> all = new ArrayList<>(arguments);
        all.add(Expr.Constant.of(node.span().position()));
        return call(Operation.Support.MESSAGES, method, result, all);
    }

    private Expr call(Expr receiver, String method, Type result, List<Expr> arguments) {
        return new Operation.Support(method).on(receiver, arguments, result, node.span());
    }
}
