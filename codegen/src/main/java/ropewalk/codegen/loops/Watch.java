package ropewalk.codegen.loops;

import java.util.Optional;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * A number in each lane that stays negative for as long as the lane's test has certainly held before every pass.
 *
 * @param now is negative only if the test holds
 */
record Watch(Variable worst, Expr now) {
    static Optional<Watch> of(Expr test, Operands operands) {
        Optional<Expr> now = operands == Operands.LINED_UP ? margin(test, true) : Optional.of(mask(test));
        return now.map(value -> new Watch(new Variable("worst", value.type()), value));
    }

    Expr start() {
        return Exprs.number(worst.type(), -1);
    }

    /** The maximum of a number that is not one is not negative either. */
    Expr next() {
        Primitive join = Exprs.isFloating(worst.type()) ? Primitive.MAXIMUM : Primitive.BIT_AND;
        return Expr.Apply.of(join, worst.type(), worst, now);
    }

    Expr isGood(Expr value) {
        return Expr.Apply.of(Primitive.LESS, Type.Scalar.BOOLEAN, value, Exprs.number(worst.type(), 0));
    }

    /** A test as all ones or zero, in which a compiler finds no reason to branch. */
    private static Expr mask(Expr test) {
        if (test instanceof Expr.Apply both && (Exprs.is(both, Primitive.AND) || Exprs.is(both, Primitive.OR))) {
            Primitive join = Exprs.is(both, Primitive.AND) ? Primitive.BIT_AND : Primitive.BIT_OR;
            return Expr.Apply.of(join, Type.Scalar.INTEGER, mask(both.operand(0)), mask(both.operand(1)));
        }
        return Exprs.choose(test, Expr.Constant.of(-1), Expr.Constant.of(0));
    }

    /** HotSpot has no vector form of a comparison of reals. A negative difference shows the {@code outcome} of one. */
    private static Optional<Expr> margin(Expr condition, boolean outcome) {
        if (!(condition instanceof Expr.Apply test) || !(test.operation() instanceof Primitive primitive)) {
            return Optional.empty();
        }
        return switch (primitive) {
            case NOT -> margin(test.operand(0), !outcome);
            case AND, OR -> {
                Primitive join = (primitive == Primitive.AND) == outcome ? Primitive.MAXIMUM : Primitive.MINIMUM;
                yield margin(test.operand(0), outcome)
                        .flatMap(left -> margin(test.operand(1), outcome)
                                .filter(right -> right.type() == left.type())
                                .map(right -> Expr.Apply.of(join, left.type(), left, right)));
            }
            case LESS, LESS_EQUAL ->
                Optional.of(test.operand(outcome ? 0 : 1))
                        .filter(smaller -> Exprs.isFloating(smaller.type()))
                        .map(smaller -> Expr.Apply.of(
                                Primitive.SUBTRACT, smaller.type(), smaller, test.operand(outcome ? 1 : 0)));
            default -> Optional.empty();
        };
    }
}
