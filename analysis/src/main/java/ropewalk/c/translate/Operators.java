package ropewalk.c.translate;

import java.util.Set;
import java.util.function.Supplier;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.procedure.Steps;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** C's operators on numbers. */
final class Operators {
    private static final Set<String> ON_INTEGERS = Set.of("%", "<<", ">>", "&", "|", "^");

    private final Macros macros;
    private final Problems problems;

    /** Whether a size may have wrapped, as it does at the end of {@code for (i = n - 1; i < n; i--)}. */
    private boolean sizesWrap;

    Operators(Macros macros, Problems problems) {
        this.macros = macros;
        this.problems = problems;
    }

    <T> T withWrappingSizes(Supplier<T> work) {
        boolean before = sizesWrap;
        sizesWrap = true;
        try {
            return work.get();
        } finally {
            sizesWrap = before;
        }
    }

    Value unary(String operator, Value operand, Span span) {
        if (operator.equals("!")) {
            return new Value(Exprs.not(Conversions.truth(operand)), Arithmetic.BOOL);
        }
        Arithmetic type = operand.type().promoted();
        Value promoted = Conversions.convert(operand, type);
        if (operator.equals("+")) {
            return promoted;
        } else if (operator.equals("~") && type.isFloating()) {
            throw problems.refuse(span, "'~' needs an integer");
        }
        Primitive operation = operator.equals("-") ? Primitive.NEGATE : Primitive.BIT_NOT;
        return Conversions.wrap(Folding.apply(operation, type.type(), span, promoted.expr()), type);
    }

    Value binary(String operator, Value left, Value right, Span span) {
        Arithmetic common = left.type().common(right.type());
        if (ON_INTEGERS.contains(operator) && common.isFloating()) {
            throw problems.refuse(
                    span, "'" + operator + "' needs integers" + (operator.equals("%") ? "; use fmod for reals" : ""));
        }
        boolean shift = operator.equals("<<") || operator.equals(">>");
        Arithmetic type = shift ? left.type().promoted() : common;
        Expr a = Conversions.convert(left, type).expr();
        Expr b = Conversions.convert(right, type).expr();
        return switch (operator) {
            case "+" -> Conversions.wrap(Folding.apply(Primitive.ADD, a.type(), span, a, b), type);
            case "-" -> Conversions.wrap(Folding.apply(Primitive.SUBTRACT, a.type(), span, a, b), type);
            case "*" -> Conversions.wrap(product(a, b, span), type);
            case "/" -> new Value(divide(Primitive.DIVIDE, a, b, type, span), type);
            case "%" -> new Value(divide(Primitive.REMAINDER, a, b, type, span), type);
            case "&" -> new Value(Folding.apply(Primitive.BIT_AND, a.type(), span, a, b), type);
            case "|" -> new Value(Folding.apply(Primitive.BIT_OR, a.type(), span, a, b), type);
            case "^" -> new Value(Folding.apply(Primitive.BIT_XOR, a.type(), span, a, b), type);
            case "<<" ->
                Conversions.wrap(Folding.apply(Primitive.SHIFT_LEFT, a.type(), span, a, macros.folded(b)), type);
            case ">>" -> new Value(shiftRight(a, macros.folded(b), type, span), type);
            case "==" -> test(Primitive.EQUAL, a, b, span);
            case "!=" -> test(Primitive.NOT_EQUAL, a, b, span);
            case "<" -> order(Primitive.LESS, left, right, span);
            case "<=" -> order(Primitive.LESS_EQUAL, left, right, span);
            case ">" -> order(Primitive.LESS, right, left, span);
            default -> order(Primitive.LESS_EQUAL, right, left, span);
        };
    }

    /** Chooses between numbers, which for integers may be to take their minimum or maximum. */
    static Value choose(Expr condition, Value then, Value otherwise) {
        boolean truths = then.type() == Arithmetic.BOOL && otherwise.type() == Arithmetic.BOOL;
        Arithmetic type = truths ? Arithmetic.BOOL : then.type().common(otherwise.type());
        Expr a = Conversions.convert(then, type).expr();
        Expr b = Conversions.convert(otherwise, type).expr();
        if (Exprs.isIntegral(a.type())
                && condition instanceof Expr.Apply test
                && (Exprs.is(test, Primitive.LESS) || Exprs.is(test, Primitive.LESS_EQUAL))
                && !Steps.invokes(test)) {
            if (Exprs.same(test.operand(0), a) && Exprs.same(test.operand(1), b)) {
                return new Value(Folding.apply(Primitive.MINIMUM, a.type(), test.span(), a, b), type);
            } else if (Exprs.same(test.operand(0), b) && Exprs.same(test.operand(1), a)) {
                return new Value(Folding.apply(Primitive.MAXIMUM, a.type(), test.span(), a, b), type);
            }
        }
        return new Value(Exprs.choose(condition, a, b), type);
    }

    private Expr product(Expr a, Expr b, Span span) {
        if (!Exprs.isIntegral(a.type()) || a instanceof Expr.Constant || b instanceof Expr.Constant) {
            return Folding.apply(Primitive.MULTIPLY, a.type(), span, a, b);
        } else if (macros.isConstant(a) && macros.isConstant(b)) {
            return Folding.apply(Primitive.MULTIPLY, a.type(), span, macros.folded(a), macros.folded(b));
        }
        return Folding.apply(Primitive.MULTIPLY, a.type(), span, macros.pinned(a), macros.pinned(b));
    }

    private Expr divide(Primitive operation, Expr a, Expr divisor, Arithmetic type, Span span) {
        if (type.isFloating()) {
            return Folding.apply(operation, a.type(), span, a, divisor);
        }
        Expr b = macros.isConstant(a) ? macros.folded(divisor) : macros.pinned(divisor);
        boolean fits = type == Arithmetic.SIZE
                ? Conversions.onlyGrows(b) && Exprs.valueOf(a).orElse(0) >= 0
                : type != Arithmetic.UNSIGNED_LONG || (Conversions.isNatural(a) && Conversions.isNatural(b));
        if (fits) {
            return Folding.apply(operation, a.type(), span, a, b);
        } else if (Exprs.valueOf(b).orElse(0) <= 0) {
            throw new NotNumerical("an unsigned 64-bit division by a variable or a huge number");
        }
        // Divides half of the dividend, which has no sign, and corrects twice the quotient by the remainder.
        Expr half = Conversions.half(Conversions.repeatable(a));
        Expr estimate = Exprs.multiply(Folding.apply(Primitive.DIVIDE, a.type(), span, half, b), Expr.Constant.of(2));
        Expr rest = Exprs.subtract(a, Exprs.multiply(estimate, b));
        Expr exceeds = Exprs.or(Conversions.isNegative(rest), Exprs.lessEqual(b, rest));
        return operation == Primitive.DIVIDE
                ? Exprs.choose(exceeds, Exprs.add(estimate, 1), estimate)
                : Exprs.choose(exceeds, Exprs.subtract(rest, b), rest);
    }

    private static Expr shiftRight(Expr a, Expr count, Arithmetic type, Span span) {
        Expr shifted = Folding.apply(Primitive.SHIFT_RIGHT, a.type(), span, a, count);
        if (!type.isWideUnsigned() || Conversions.isNatural(a)) {
            return shifted;
        }
        // The mask is all ones, less as many at the top as the sign has filled.
        Expr most = Exprs.constant(a.type(), Long.MAX_VALUE);
        Expr halfMask = Folding.apply(Primitive.SHIFT_RIGHT, a.type(), span, most, Conversions.repeatable(count));
        Expr mask = Conversions.with(Primitive.BIT_OR, Conversions.with(Primitive.SHIFT_LEFT, halfMask, 1), 1);
        return Folding.apply(Primitive.BIT_AND, a.type(), span, shifted, mask);
    }

    private Value order(Primitive operation, Value below, Value above, Span span) {
        Arithmetic type = below.type().common(above.type());
        Expr a = Conversions.convert(below, type).expr();
        Expr b = Conversions.convert(above, type).expr();
        Value signed = test(operation, a, b, span);
        if (!type.isWideUnsigned() || (fits(below) && fits(above))) {
            return signed;
        } else if (fits(below) && !Steps.invokes(a)) {
            return new Value(
                    Exprs.or(signed.expr(), Conversions.isNegative(Conversions.repeatable(b))), Arithmetic.BOOL);
        } else if (fits(above) && !Steps.invokes(b)) {
            Expr small = Exprs.not(Conversions.isNegative(Conversions.repeatable(a)));
            return new Value(Exprs.and(signed.expr(), small), Arithmetic.BOOL);
        }
        return test(
                operation,
                Conversions.with(Primitive.BIT_XOR, a, Long.MIN_VALUE),
                Conversions.with(Primitive.BIT_XOR, b, Long.MIN_VALUE),
                span);
    }

    /** Whether a number is below 2^63 once it is an unsigned long. */
    private boolean fits(Value value) {
        return Conversions.isNatural(value.expr())
                || value.type() == Arithmetic.UNSIGNED
                || (value.type() == Arithmetic.SIZE && !sizesWrap && Conversions.onlyGrows(value.expr()));
    }

    private static Value test(Primitive operation, Expr a, Expr b, Span span) {
        return new Value(Folding.apply(operation, Type.Scalar.BOOLEAN, span, a, b), Arithmetic.BOOL);
    }
}
