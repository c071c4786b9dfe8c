package ropewalk.lower;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.LoopResult.Order;
import ropewalk.ir.LoopResult.Reduction;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Makes a loop result from values that arrive one at a time, in order, without knowing how many will come. */
public final class Accumulator {
    private final Variable state;
    private final Expr start;
    private final UnaryOperator<Expr> update;
    private final List<Statement> after;

    private Accumulator(Variable state, Expr start, UnaryOperator<Expr> update, List<Statement> after) {
        this.state = state;
        this.start = start;
        this.update = update;
        this.after = after;
    }

    /** The statements {@link #before} and {@link #after} the loop introduce the result's target between them. */
    public static Accumulator of(LoopResult result) {
        Variable target = result.target();
        if (result instanceof LoopResult.Gather gather) {
            return appending(target, gather.lowerBound(), List.of());
        } else if (result instanceof LoopResult.Reduce reduce) {
            if (!dependsOnOrder(reduce)) {
                return reducing(target, reduce.reduction());
            }
            Expr identity = Combining.identity(reduce.reduction(), target.type());
            Variable values = new Variable("values", new Type.ArrayOf(target.type()));
            return appending(
                    values,
                    Expr.Constant.of(1),
                    Combining.all(target, values, identity, reduce.reduction(), reduce.order()));
        }
        return new Accumulator(target, Constants.zero(target.type()), UnaryOperator.identity(), List.of());
    }

    /** Takes the values into a total from left to right. */
    public static Accumulator reducing(Variable total, Reduction reduction) {
        return new Accumulator(
                total,
                Combining.identity(reduction, total.type()),
                value -> Combining.pair(reduction, total, value),
                List.of());
    }

    private static Accumulator appending(Variable array, Expr lowerBound, List<Statement> after) {
        return new Accumulator(
                array,
                Expr.Apply.of(Primitive.BUILD, array.type(), lowerBound),
                value -> Expr.Apply.of(Primitive.ADD_HIGH, array.type(), array, value),
                after);
    }

    /** Only rounding tells another order from left to right. */
    private static boolean dependsOnOrder(LoopResult.Reduce reduce) {
        return (reduce.order() == Order.RIGHT || reduce.order() == Order.TREE) && reduce.rounds();
    }

    public List<Statement> before() {
        return List.of(new Statement.Declare(state), new Statement.Assign(state, start));
    }

    /** Takes one value, if the mask allows. */
    public Statement step(Expr value, @Nullable Expr mask) {
        Statement take = new Statement.Assign(state, update.apply(value));
        return mask == null || mask.equals(Exprs.TRUE) ? take : new Statement.If(mask, List.of(take), List.of());
    }

    public List<Statement> after() {
        return after;
    }
}
