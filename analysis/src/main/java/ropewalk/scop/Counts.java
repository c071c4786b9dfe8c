package ropewalk.scop;

import java.util.OptionalLong;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.procedure.Step;

/** The arithmetic of counted loops. All but {@link #stride} need a loop that has one. */
final class Counts {
    private Counts() {}

    /** The step, if it is a constant that leads towards the last value. */
    static OptionalLong stride(Step.Count loop) {
        long step = Exprs.valueOf(loop.step()).orElse(0);
        return step == 0 || loop.direction() == (step > 0 ? Step.Direction.DOWN : Step.Direction.UP)
                ? OptionalLong.empty()
                : OptionalLong.of(step);
    }

    /** The number of iterations before the one in which the counter has a value. */
    static Expr iterationsBefore(Step.Count loop, Expr value) {
        long stride = stride(loop).orElseThrow();
        Expr distance = stride > 0 ? Exprs.subtract(value, loop.first()) : Exprs.subtract(loop.first(), value);
        return floor(distance, Math.abs(stride));
    }

    static Expr floor(Expr distance, long length) {
        if (Exprs.valueOf(distance).isPresent()) {
            return Exprs.constant(
                    distance.type(), Math.floorDiv(Exprs.valueOf(distance).getAsLong(), length));
        }
        return length == 1
                ? distance
                : Expr.Apply.of(
                        Primitive.FLOOR_DIVIDE, distance.type(), distance, Exprs.constant(distance.type(), length));
    }

    static Expr trips(Step.Count loop) {
        return Exprs.maximum(Exprs.add(iterationsBefore(loop, loop.last()), 1), Expr.Constant.of(0));
    }

    /** What the counter holds afterwards. */
    static Expr finalValue(Step.Count loop) {
        return Exprs.cast(
                Exprs.add(loop.first(), Exprs.multiply(trips(loop), loop.step())),
                loop.counter().type());
    }
}
