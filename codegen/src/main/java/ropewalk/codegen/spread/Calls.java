package ropewalk.codegen.spread;

import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Statement;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Calls of the support library's {@code Regions}. */
final class Calls {
    static final Expr ZERO = Expr.Constant.of(0);
    static final Expr ONE = Expr.Constant.of(1);
    static final Expr RANK = of("rank", Type.Scalar.INTEGER);
    static final Expr RANKS = of("ranks", Type.Scalar.INTEGER);

    private Calls() {}

    static Expr of(String method, Type result, Expr... arguments) {
        return new Operation.Support(method).on(Operation.Support.REGIONS, List.of(arguments), result, Span.NONE);
    }

    static Statement perform(String method, Expr... arguments) {
        return new Statement.Perform(of(method, Type.Scalar.NULL, arguments));
    }

    static Expr number(int value) {
        return Expr.Constant.of(value);
    }

    static Expr wide(Expr integer) {
        return Exprs.cast(integer, Type.Scalar.LONG);
    }

    static Statement set(int slot, Expr value) {
        if (Exprs.isFloating(value.type())) {
            return perform("setReal", number(slot), Exprs.cast(value, Type.Scalar.DOUBLE));
        }
        return perform(
                "setWhole", number(slot), value.type() == Type.Scalar.BOOLEAN ? Exprs.choose(value, ONE, ZERO) : value);
    }

    static Expr get(int slot, Type type) {
        if (Exprs.isFloating(type)) {
            return Exprs.cast(of("real", Type.Scalar.DOUBLE, number(slot)), type);
        }
        Expr whole = of("whole", Type.Scalar.LONG, number(slot));
        return type == Type.Scalar.BOOLEAN ? Exprs.less(wide(ZERO), whole) : Exprs.cast(whole, type);
    }

    static Statement when(Expr condition, List<Statement> then) {
        return new Statement.If(condition, then, List.of());
    }

    static Statement comment(String text) {
        return new Statement.Comment(text, Span.NONE);
    }
}
