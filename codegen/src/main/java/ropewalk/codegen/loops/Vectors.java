package ropewalk.codegen.loops;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.types.Type;

/** Which loops a compiler can run with vector instructions, given operands that are lined up. */
final class Vectors {
    private static final Set<Primitive> LANEWISE = EnumSet.of(
            Primitive.ADD,
            Primitive.SUBTRACT,
            Primitive.MULTIPLY,
            Primitive.DIVIDE,
            Primitive.NEGATE,
            Primitive.ABSOLUTE,
            Primitive.MINIMUM,
            Primitive.MAXIMUM,
            Primitive.SQRT,
            Primitive.BIT_AND,
            Primitive.BIT_OR,
            Primitive.BIT_XOR,
            Primitive.BIT_NOT,
            Primitive.SHIFT_LEFT,
            Primitive.SHIFT_RIGHT);

    private final InnerLoop loop;
    private final Predicate<Expr> isOperand;
    private final Type lane;

    private Vectors(InnerLoop loop, Predicate<Expr> isOperand, Type lane) {
        this.loop = loop;
        this.isOperand = isOperand;
        this.lane = lane;
    }

    static boolean isArithmetic(Primitive primitive) {
        return LANEWISE.contains(primitive);
    }

    /** Whether the body is arithmetic in one type, without branches, on the given operands, and ends in its only store. */
    static boolean suit(InnerLoop loop, Predicate<Expr> isOperand) {
        List<Statement> body = loop.body();
        if (body.isEmpty() || !(body.get(body.size() - 1) instanceof Statement.Store store)) {
            return false;
        }
        Vectors vectors = new Vectors(loop, isOperand, store.value().type());
        return vectors.isLanewise(store.value())
                && body.subList(0, body.size() - 1).stream()
                        .allMatch(statement -> statement instanceof Statement.Comment
                                || (statement instanceof Statement.Let let && vectors.isLanewise(let.value())));
    }

    private boolean isLanewise(Expr expression) {
        if (expression.type() != lane || expression.equals(loop.index())) {
            return false;
        } else if (!(expression instanceof Expr.Apply apply) || isOperand.test(apply)) {
            return true;
        } else {
            return apply.operation() instanceof Primitive primitive
                    && LANEWISE.contains(primitive)
                    && (primitive != Primitive.DIVIDE || Exprs.isFloating(lane))
                    && apply.operands().stream().allMatch(this::isLanewise);
        }
    }
}
