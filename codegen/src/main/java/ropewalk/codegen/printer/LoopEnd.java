package ropewalk.codegen.printer;

import java.util.OptionalLong;
import java.util.stream.LongStream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** How a counted loop makes sure that it ends, as an index that passes {@code Integer.MAX_VALUE} wraps round. */
public sealed interface LoopEnd {
    /** The index cannot get that far. */
    record Plain() implements LoopEnd {}

    /** The index starts at or above a constant, so one below it has wrapped. */
    record Above(int least) implements LoopEnd {}

    /** The body ends with a test. */
    record Tested() implements LoopEnd {}

    static LoopEnd of(Statement.For loop) {
        if (loop.index().type() == Type.Scalar.LONG
                || limits(loop.high(), Primitive.MINIMUM).anyMatch(most -> most <= Integer.MAX_VALUE - loop.step())
                || (loop.step() == 1
                        && loop.body().stream().anyMatch(statement -> indexesBuffer(statement, loop.index())))) {
            return new Plain();
        }
        OptionalLong least = limits(loop.low(), Primitive.MAXIMUM).max();
        return least.orElse(Integer.MIN_VALUE) >= Integer.MIN_VALUE + loop.step()
                ? new Above((int) least.getAsLong())
                : new Tested();
    }

    /** The constants among the operands of a nest of minima or maxima. */
    private static LongStream limits(Expr bound, Primitive extreme) {
        return bound instanceof Expr.Apply apply && Exprs.is(apply, extreme)
                ? apply.operands().stream().flatMapToLong(operand -> limits(operand, extreme))
                : Exprs.valueOf(bound).stream();
    }

    /** No buffer is long enough for the largest integer to be a subscript. */
    private static boolean indexesBuffer(Statement statement, Variable index) {
        return (statement instanceof Statement.Store store
                        && store.array().type() instanceof Type.Buffer
                        && store.index().equals(index))
                || Trees.expressions(statement).stream().anyMatch(held -> alwaysLoads(held, index));
    }

    private static boolean alwaysLoads(Expr expression, Variable index) {
        if (!(expression instanceof Expr.Apply apply)) {
            return false;
        }
        return (Exprs.is(apply, Primitive.LOAD) && apply.operand(1).equals(index))
                || apply.operands().stream()
                        .limit(Exprs.is(apply, Primitive.CHOOSE) ? 1 : Long.MAX_VALUE)
                        .anyMatch(operand -> alwaysLoads(operand, index));
    }
}
