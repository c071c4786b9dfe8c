package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Writes the integer minima and maxima of a loop without branches as arithmetic, since HotSpot 17 has no vector form of
 * them. The formula is exact for all integers. Equivalent spellings of it are not all vectorised, so measure any change.
 */
final class Masking {
    private final List<Statement> out = new ArrayList<>();

    private Masking() {}

    /** The result is right only if every operand may be evaluated unconditionally. */
    static List<Statement> apply(List<Statement> body) {
        Masking masking = new Masking();
        for (Statement statement : body) {
            Statement masked = Rewrite.expressions(statement, masking::mask);
            masking.out.add(masked);
        }
        return masking.out;
    }

    private Expr mask(Expr expression) {
        if (!(expression instanceof Expr.Apply apply) || Exprs.is(apply, Primitive.ELEMENT)) {
            return expression;
        }
        boolean least = Exprs.is(apply, Primitive.MINIMUM);
        if (apply.type() != Type.Scalar.INTEGER || !(least || Exprs.is(apply, Primitive.MAXIMUM))) {
            return Rewrite.operands(apply, this::mask);
        }
        Expr left = named("left", mask(apply.operand(0)));
        Expr right = named("right", mask(apply.operand(1)));
        Expr gap = named("gap", of(Primitive.SUBTRACT, left, right));
        Expr notRight = of(Primitive.SUBTRACT, Expr.Constant.of(-1), right);
        Expr sign = of(
                Primitive.BIT_OR,
                of(Primitive.BIT_AND, of(Primitive.BIT_OR, left, gap), notRight),
                of(Primitive.BIT_AND, left, gap));
        out.add(new Statement.Comment(
                "All ones or all zeros: a " + (least ? "min" : "max") + " that vector instructions can do.",
                Span.NONE));
        Expr ifLess = of(
                Primitive.BIT_AND,
                gap,
                named("less", of(Primitive.SHIFT_RIGHT, sign, Expr.Constant.of(Integer.SIZE - 1))));
        return least ? of(Primitive.ADD, right, ifLess) : of(Primitive.SUBTRACT, left, ifLess);
    }

    private static Expr of(Primitive primitive, Expr first, Expr second) {
        return Expr.Apply.of(primitive, Type.Scalar.INTEGER, first, second);
    }

    private Expr named(String name, Expr value) {
        if (!(value instanceof Expr.Apply)) {
            return value;
        }
        Variable variable = new Variable(name, value.type());
        out.add(new Statement.Let(variable, value));
        return variable;
    }
}
