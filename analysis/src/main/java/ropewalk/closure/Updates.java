package ropewalk.closure;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.dependence.Dependence;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.procedure.Step;
import ropewalk.procedure.Storage;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;

/** Recognises {@code cell = cell ⊕ term} for an operator ⊕ that gives the same result in any order. */
final class Updates {
    private static final Set<Primitive> COMMUTING = Set.of(
            Primitive.ADD,
            Primitive.MULTIPLY,
            Primitive.MINIMUM,
            Primitive.MAXIMUM,
            Primitive.BIT_AND,
            Primitive.BIT_OR,
            Primitive.BIT_XOR);

    private record Combination(Primitive operator, List<Expr> terms) {}

    private Updates() {}

    /** Whether it only orders two updates of one element by one operator. Reals round, so they need {@code regroup}. */
    static boolean commute(Scop scop, Dependence dependence, boolean regroup) {
        Storage storage = scop.memoryOf(dependence.from().array()).declaration().storage();
        if (storage.narrows() || !(regroup || Exprs.isIntegral(storage.type()))) {
            return false;
        }
        Optional<Primitive> first = operator(dependence.source(), dependence.from());
        return first.isPresent() && first.equals(operator(dependence.sink(), dependence.to()));
    }

    /** The operator, if the instruction is an update and the access is to the element that it updates. */
    private static Optional<Primitive> operator(Instruction instruction, Access access) {
        if (instruction.body().size() != 1
                || !(instruction.body().get(0) instanceof Step.Assign assign)
                || !Exprs.same(assign.target(), access.cell())) {
            return Optional.empty();
        }
        return combination(assign.value())
                .map(Combination::operator)
                .filter(operator -> combines(assign.value(), operator, assign.target()));
    }

    /** Whether the cell is one term of the operator, at any depth, and no other term mentions it. */
    private static boolean combines(Expr value, Primitive operator, Expr cell) {
        return Exprs.same(value, cell)
                || combination(value)
                        .filter(combination -> combination.operator == operator)
                        .map(combination -> combination.terms.stream()
                                .filter(term -> mentions(term, cell))
                                .toList())
                        .filter(terms -> terms.size() == 1 && combines(terms.get(0), operator, cell))
                        .isPresent();
    }

    private static Optional<Combination> combination(Expr value) {
        if (!(value instanceof Expr.Apply apply && apply.operation() instanceof Primitive primitive)) {
            return Optional.empty();
        } else if (COMMUTING.contains(primitive)) {
            return Optional.of(new Combination(primitive, apply.operands()));
        } else if (primitive == Primitive.CHOOSE
                && apply.operand(0) instanceof Expr.Apply test
                && (Exprs.is(test, Primitive.LESS) || Exprs.is(test, Primitive.LESS_EQUAL))) {
            for (int chosen = 0; chosen < 2; chosen++) {
                if (Exprs.same(apply.operand(1), test.operand(chosen))
                        && Exprs.same(apply.operand(2), test.operand(1 - chosen))) {
                    return Optional.of(
                            new Combination(chosen == 0 ? Primitive.MINIMUM : Primitive.MAXIMUM, test.operands()));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean mentions(Expr value, Expr cell) {
        return Exprs.same(value, cell)
                || (value instanceof Expr.Apply apply
                        && apply.operands().stream().anyMatch(operand -> mentions(operand, cell)));
    }
}
