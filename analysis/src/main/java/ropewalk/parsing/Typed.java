package ropewalk.parsing;

import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.source.CompileError;
import ropewalk.source.Prose;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Builds operations by the usual arithmetic conversions, in which C, Fortran and the loop language agree. */
public final class Typed {
    private static final List<Type> RANKING =
            List.of(Type.Scalar.INTEGER, Type.Scalar.LONG, Type.Scalar.REAL, Type.Scalar.DOUBLE);

    private Typed() {}

    public static boolean isNumber(Expr value) {
        return RANKING.contains(value.type());
    }

    /** The place of a value's type among the numbers, of which each converts those before it; −1 if it is none. */
    public static int rankOf(Expr value) {
        return RANKING.indexOf(value.type());
    }

    /** The type to which the operands of one operation are converted. */
    public static Type common(List<Expr> operands, Span span) {
        if (!operands.stream().allMatch(Typed::isNumber)) {
            throw new CompileError(span, "this operation needs numbers");
        }
        return RANKING.get(operands.stream().mapToInt(Typed::rankOf).max().orElse(0));
    }

    /** A cast, which is made at once if it only widens a constant. */
    public static Expr convert(Expr value, Type type) {
        if (value instanceof Expr.Constant constant && constant.value() instanceof Number number) {
            if (type == Type.Scalar.DOUBLE) {
                return new Expr.Constant(type, number.doubleValue());
            } else if (type == Type.Scalar.REAL && Float.isFinite(number.floatValue())) {
                return new Expr.Constant(type, number.floatValue());
            }
        }
        return Exprs.cast(value, type);
    }

    /** An operation whose operands and result all have one type. */
    public static Expr apply(Operation operation, Type type, List<Expr> operands, Span span) {
        return new Expr.Apply(operation, converted(operands, type), type, span);
    }

    /** An operation in the common type of its operands. */
    public static Expr arithmetic(Operation operation, Span span, Expr... operands) {
        return apply(operation, common(List.of(operands), span), List.of(operands), span);
    }

    public static Expr negate(Expr value, Span span) {
        Type type = common(List.of(value), span);
        if (value instanceof Expr.Constant constant) {
            return Exprs.isIntegral(type)
                    ? Exprs.negate(value)
                    : Exprs.number(type, -((Number) constant.value()).doubleValue());
        }
        return arithmetic(Primitive.NEGATE, span, value);
    }

    /** A comparison of numbers, by an operator as C spells it. */
    public static Expr compare(String operator, Expr left, Expr right, Span span) {
        Primitive primitive = switch (operator) {
            case "==" -> Primitive.EQUAL;
            case "!=" -> Primitive.NOT_EQUAL;
            case "<", ">" -> Primitive.LESS;
            default -> Primitive.LESS_EQUAL;
        };
        List<Expr> operands = operator.startsWith(">") ? List.of(right, left) : List.of(left, right);
        return new Expr.Apply(primitive, converted(operands, common(operands, span)), Type.Scalar.BOOLEAN, span);
    }

    /** AND or OR, evaluating a right operand that could fault only if the left does not settle the result. */
    public static Expr shortCircuit(Primitive connective, Expr left, Expr right, Span span) {
        if (Exprs.isHarmless(right)) {
            return new Expr.Apply(connective, List.of(left, right), Type.Scalar.BOOLEAN, span);
        }
        List<Expr> operands =
                connective == Primitive.AND ? List.of(left, right, Exprs.FALSE) : List.of(left, Exprs.TRUE, right);
        return new Expr.Apply(Primitive.CHOOSE, operands, Type.Scalar.BOOLEAN, span);
    }

    public static Expr cell(Variable array, List<Expr> subscripts, Span span) {
        Type.Dense type = (Type.Dense) array.type();
        if (subscripts.size() != type.rank()) {
            throw new CompileError(
                    span,
                    array.name() + " takes " + Prose.count(type.rank(), "subscript") + ", but has " + subscripts.size()
                            + " here");
        }
        return Cells.of(
                array,
                subscripts.stream()
                        .map(subscript -> integer(subscript, "a subscript", span))
                        .toList(),
                span);
    }

    /** Refuses any value but an integer, naming its role, such as "a subscript". */
    public static Expr integer(Expr value, String role, Span span) {
        if (!Exprs.isIntegral(value.type())) {
            throw new CompileError(span, role + " must be an integer");
        }
        return value;
    }

    /** The step of a counted loop, which may be anything but a constant zero. */
    public static Expr step(Expr value, Span span) {
        if (Exprs.equalsConstant(value, 0)) {
            throw new CompileError(span, "a loop's step must not be zero");
        }
        return value;
    }

    private static List<Expr> converted(List<Expr> operands, Type type) {
        return operands.stream().map(operand -> convert(operand, type)).toList();
    }
}
