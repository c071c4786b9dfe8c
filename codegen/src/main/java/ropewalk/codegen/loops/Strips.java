package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Loops that take a range of integers in groups. They count in longs, as a group may end at the largest integer. */
final class Strips {
    private Strips() {}

    /** Where the indices start that are left over once low..high is cut into full groups. It is a long. */
    static Expr rest(Expr low, Expr high, int size) {
        Expr count =
                Exprs.maximum(Exprs.add(Exprs.subtract(wide(high), wide(low)), 1), Exprs.constant(Type.Scalar.LONG, 0));
        Expr groups = Expr.Apply.of(Primitive.DIVIDE, Type.Scalar.LONG, count, Exprs.constant(Type.Scalar.LONG, size));
        return Exprs.add(wide(low), Exprs.multiply(groups, Exprs.constant(Type.Scalar.LONG, size)));
    }

    /** A loop over the groups that start in low..high. The body is given the first index of each, as an integer. */
    static Statement over(String name, Expr low, Expr high, int size, Function<Variable, List<Statement>> body) {
        Variable counter = new Variable(name + "Next", Type.Scalar.LONG);
        Variable first = new Variable(name, Type.Scalar.INTEGER);
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement.Let(first, Exprs.cast(counter, Type.Scalar.INTEGER)));
        statements.addAll(body.apply(first));
        return new Statement.For(counter, wide(low), wide(high), size, statements);
    }

    /** The same, where the body is also given the last index of each group, which is at most {@code high}. */
    static Statement tiles(
            String name, Expr low, Expr high, int size, BiFunction<Variable, Variable, List<Statement>> body) {
        return over(name + "First", low, high, size, first -> {
            Variable last = new Variable(name + "Last", Type.Scalar.INTEGER);
            Expr end = Exprs.minimum(Exprs.add(wide(first), size - 1), high);
            List<Statement> statements = new ArrayList<>();
            statements.add(new Statement.Let(last, Exprs.cast(end, Type.Scalar.INTEGER)));
            statements.addAll(body.apply(first, last));
            return statements;
        });
    }

    static Expr wide(Expr integer) {
        return Exprs.cast(integer, Type.Scalar.LONG);
    }
}
