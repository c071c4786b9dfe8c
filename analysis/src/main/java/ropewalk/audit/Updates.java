package ropewalk.audit;

import java.util.List;
import java.util.Optional;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.procedure.Step;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;

/** Finds the instructions that only combine a term into an element, so that their order among themselves is free. */
final class Updates {
    private Updates() {}

    /** The operator, if an access is to the element that such an instruction updates. */
    static Optional<Primitive> operatorOf(Instruction instruction, Access access, boolean regroup) {
        Expr guard = Exprs.TRUE;
        List<Step> body = instruction.body();
        if (body.size() == 1
                && body.get(0) instanceof Step.If choice
                && choice.otherwise().isEmpty()) {
            guard = choice.condition();
            body = choice.then();
        }
        if (body.size() != 1
                || !(body.get(0) instanceof Step.Assign assign)
                || !Exprs.same(assign.target(), access.cell())) {
            return Optional.empty();
        }
        Expr value = Exprs.choose(guard, assign.value(), assign.target());
        return operatorOf(assign.target(), value).filter(unused -> regroup || !Exprs.isFloating(value.type()));
    }

    private static Optional<Primitive> operatorOf(Expr target, Expr value) {
        if (!(value instanceof Expr.Apply apply) || !(apply.operation() instanceof Primitive primitive)) {
            return Optional.empty();
        }
        return switch (primitive) {
            case ADD, MULTIPLY, MINIMUM, MAXIMUM, AND, OR, BIT_AND, BIT_OR, BIT_XOR ->
                Optional.of(primitive)
                        .filter(unused -> combines(target, primitive, apply.operand(0), apply.operand(1)));
            case SUBTRACT ->
                Optional.of(Primitive.ADD)
                        .filter(unused -> carries(apply.operand(0), target, Primitive.ADD)
                                && !mentions(apply.operand(1), target));
            case CHOOSE ->
                extreme(apply.operand(0), apply.operand(1), apply.operand(2))
                        .filter(operator -> combines(target, operator, apply.operand(1), apply.operand(2)));
            default -> Optional.empty();
        };
    }

    private static Optional<Primitive> extreme(Expr condition, Expr then, Expr otherwise) {
        if (Exprs.is(condition, Primitive.LESS) || Exprs.is(condition, Primitive.LESS_EQUAL)) {
            Expr.Apply test = (Expr.Apply) condition;
            if (Exprs.same(test.operand(0), then) && Exprs.same(test.operand(1), otherwise)) {
                return Optional.of(Primitive.MINIMUM);
            } else if (Exprs.same(test.operand(1), then) && Exprs.same(test.operand(0), otherwise)) {
                return Optional.of(Primitive.MAXIMUM);
            }
        }
        return Optional.empty();
    }

    private static boolean combines(Expr target, Primitive operator, Expr left, Expr right) {
        return (carries(left, target, operator) && !mentions(right, target))
                || (carries(right, target, operator) && !mentions(left, target));
    }

    /** Whether an operand is the element itself, or an update of it by the same operator, as in {@code s + a + b}. */
    private static boolean carries(Expr operand, Expr target, Primitive operator) {
        return Exprs.same(operand, target) || operatorOf(target, operand).equals(Optional.of(operator));
    }

    private static boolean mentions(Expr term, Expr target) {
        return Trees.subexpressions(term).anyMatch(part -> Exprs.same(part, target));
    }
}
