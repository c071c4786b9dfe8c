package ropewalk.lower;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult.Order;
import ropewalk.ir.LoopResult.Reduction;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The arithmetic of reductions. */
public final class Combining {
    private static final Expr ONE = Expr.Constant.of(1);

    private Combining() {}

    /** What a reduction gives when there are no values. */
    public static Expr identity(Reduction reduction, Type type) {
        return switch (reduction) {
            case SUM -> Exprs.number(type, 0);
            case PRODUCT -> Exprs.number(type, 1);
            case LEAST -> Exprs.number(type, Double.POSITIVE_INFINITY);
            case GREATEST -> Exprs.number(type, Double.NEGATIVE_INFINITY);
            case CATENATE -> Expr.Apply.of(Primitive.BUILD, type, Expr.Constant.of(1));
        };
    }

    public static Expr pair(Reduction reduction, Expr left, Expr right) {
        boolean logical = left.type() == Type.Scalar.BOOLEAN;
        Primitive primitive = switch (reduction) {
            case SUM -> logical ? Primitive.OR : Primitive.ADD;
            case PRODUCT -> logical ? Primitive.AND : Primitive.MULTIPLY;
            case LEAST -> logical ? Primitive.AND : Primitive.MINIMUM;
            case GREATEST -> logical ? Primitive.OR : Primitive.MAXIMUM;
            case CATENATE -> Primitive.CATENATE;
        };
        return Expr.Apply.of(primitive, left.type(), left, right);
    }

    /** Statements that introduce {@code total} and reduce into it the elements of an array that starts at 1. */
    public static List<Statement> all(Variable total, Expr values, Expr start, Reduction reduction, Order order) {
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement.Declare(total));
        statements.add(new Statement.Assign(total, start));
        if (order == Order.TREE) {
            statements.addAll(tree(total, values, reduction));
            return statements;
        }
        Variable k = new Variable("k", Type.Scalar.INTEGER);
        Expr combined = order == Order.RIGHT
                ? pair(reduction, at(values, Exprs.subtract(Exprs.add(Exprs.size(values), 1), k)), total)
                : pair(reduction, total, at(values, k));
        statements.add(
                new Statement.For(k, ONE, Exprs.size(values), 1, List.of(new Statement.Assign(total, combined))));
        return statements;
    }

    /** Combines neighbours level by level, carrying an odd last value. The start is not a leaf. */
    private static List<Statement> tree(Variable total, Expr values, Reduction reduction) {
        Variable level = new Variable("level", values.type());
        Variable next = new Variable("next", values.type());
        Variable k = new Variable("k", Type.Scalar.INTEGER);
        Expr size = Exprs.size(level);
        Expr half = Expr.Apply.of(Primitive.DIVIDE, Type.Scalar.INTEGER, Exprs.add(size, 1), Expr.Constant.of(2));
        Expr second = Exprs.multiply(Expr.Constant.of(2), k);
        Expr first = at(level, Exprs.add(second, -1));
        Expr joined = Exprs.choose(Exprs.lessEqual(second, size), pair(reduction, first, at(level, second)), first);
        List<Statement> halve = List.of(
                new Statement.Let(next, Expr.Apply.of(Primitive.ALLOCATE, values.type(), ONE, half)),
                new Statement.For(k, ONE, half, 1, List.of(new Statement.Store(next, k, joined))),
                new Statement.Assign(level, next));
        return List.of(
                new Statement.Declare(level),
                new Statement.Assign(level, values),
                new Statement.While(List.of(), Exprs.less(ONE, size), halve, Span.NONE),
                new Statement.If(
                        Exprs.equal(size, ONE), List.of(new Statement.Assign(total, at(level, ONE))), List.of()));
    }

    private static Expr at(Expr array, Expr index) {
        return Exprs.element(array, index, Span.NONE);
    }
}
