package ropewalk.codegen.loops;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.types.Type;

/** Finds the indices after which a condition on a loop's index can change. */
final class Cuts {
    private Cuts() {}

    /** The condition is the same at i and i + 1 unless i is one of these. Empty if that cannot be said. */
    static Optional<List<Expr>> of(Expr condition, InnerLoop loop) {
        if (condition.type() != Type.Scalar.BOOLEAN) {
            return Optional.empty();
        } else if (loop.isSteady(condition)) {
            return Optional.of(List.of());
        }
        if (!(condition instanceof Expr.Apply test) || !(test.operation() instanceof Primitive primitive)) {
            return Optional.empty();
        }
        return switch (primitive) {
            case NOT -> of(test.operand(0), loop);
            case AND, OR ->
                of(test.operand(0), loop)
                        .flatMap(left -> of(test.operand(1), loop)
                                .map(right -> Stream.concat(left.stream(), right.stream())
                                        .toList()));
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL -> comparison(test, 0, loop).or(() -> comparison(test, 1, loop));
            default -> Optional.empty();
        };
    }

    private static Optional<List<Expr>> comparison(Expr.Apply test, int side, InnerLoop loop) {
        Expr limit = test.operand(1 - side);
        return loop.offset(test.operand(side))
                .filter(any -> loop.isSteady(limit))
                .map(offset -> {
                    Expr meeting = Exprs.subtract(limit, offset);
                    Expr before = Exprs.add(meeting, -1);
                    if (Exprs.is(test, Primitive.EQUAL) || Exprs.is(test, Primitive.NOT_EQUAL)) {
                        return List.of(before, meeting);
                    }
                    boolean meetingIsBelow = Exprs.is(test, Primitive.LESS_EQUAL) == (side == 0);
                    return List.of(meetingIsBelow ? meeting : before, overflow(offset));
                });
    }

    /** The last index at which adding the offset has not wrapped round. */
    static Expr overflow(Expr offset) {
        return Exprs.subtract(Expr.Constant.of(Integer.MAX_VALUE), offset);
    }
}
