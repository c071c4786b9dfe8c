package ropewalk.fortran;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Integers;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Primitive;
import ropewalk.parsing.Typed;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Fortran's operators on scalars. Those on integer constants are carried out, since kinds and bounds need them. */
final class Operators {
    private static final Map<String, String> OLD_RELATIONS =
            Map.of(".eq.", "==", ".ne.", "!=", "/=", "!=", ".lt.", "<", ".le.", "<=", ".gt.", ">", ".ge.", ">=");

    private Operators() {}

    static Expr unary(String operator, Expr operand, Span span) {
        return switch (operator) {
            case "-" -> Typed.negate(operand, span);
            case "+" -> Typed.convert(operand, Typed.common(List.of(operand), span));
            case ".not." -> Exprs.not(logical(operand, span));
            default -> throw new Unanalysable("the operator " + operator);
        };
    }

    static Expr binary(String operator, Expr left, Expr right, Span span) {
        String modern = OLD_RELATIONS.getOrDefault(operator, operator);
        return switch (modern) {
            case "+" -> arithmetic(Primitive.ADD, left, right, span);
            case "-" -> arithmetic(Primitive.SUBTRACT, left, right, span);
            case "*" -> arithmetic(Primitive.MULTIPLY, left, right, span);
            case "/" -> arithmetic(Primitive.DIVIDE, left, right, span);
            case "**" -> power(left, right, span);
            case "==", "!=", "<", "<=", ">", ">=" -> Typed.compare(modern, left, right, span);
            case ".and." -> connect(Primitive.AND, left, right, span);
            case ".or." -> connect(Primitive.OR, left, right, span);
            case ".eqv." -> connect(Primitive.EQUAL, left, right, span);
            case ".neqv.", ".xor." -> connect(Primitive.NOT_EQUAL, left, right, span);
            default -> throw new Unanalysable("the operator " + operator);
        };
    }

    static Expr arithmetic(Primitive primitive, Expr left, Expr right, Span span) {
        return Integers.fold(Typed.arithmetic(primitive, span, left, right));
    }

    private static Expr power(Expr base, Expr exponent, Span span) {
        Type type = Typed.common(List.of(base, exponent), span);
        if (Exprs.isFloating(exponent.type())) {
            return Typed.apply(MathFunction.POW, type, List.of(base, exponent), span);
        }
        OptionalLong times = Exprs.valueOf(exponent);
        if (Exprs.valueOf(base).isPresent() && times.orElse(-1) >= 0 && times.getAsLong() < Long.SIZE) {
            BigInteger value = BigInteger.valueOf(Exprs.valueOf(base).getAsLong());
            return Exprs.constant(type, value.pow((int) times.getAsLong()).longValue());
        }
        return new Expr.Apply(
                Primitive.POWER,
                List.of(Typed.convert(base, type), Exprs.cast(exponent, Type.Scalar.INTEGER)),
                type,
                span);
    }

    private static Expr connect(Primitive primitive, Expr left, Expr right, Span span) {
        return new Expr.Apply(primitive, List.of(logical(left, span), logical(right, span)), Type.Scalar.BOOLEAN, span);
    }

    /** A test that stops as soon as it is settled. Fortran allows that, and programs guard subscripts so. */
    static Expr guard(Expr test) {
        if (test instanceof Expr.Apply apply && (Exprs.is(test, Primitive.AND) || Exprs.is(test, Primitive.OR))) {
            return Typed.shortCircuit(
                    (Primitive) apply.operation(), guard(apply.operand(0)), guard(apply.operand(1)), apply.span());
        }
        return test;
    }

    static Expr logical(Expr value, Span span) {
        if (value.type() != Type.Scalar.BOOLEAN) {
            throw new CompileError(span, "a logical value is needed here, not a number");
        }
        return value;
    }

    /** Converts a value as an assignment does. */
    static Expr assignable(Expr value, Type type, Span span) {
        if ((type == Type.Scalar.BOOLEAN) != (value.type() == Type.Scalar.BOOLEAN)) {
            throw new CompileError(span, "a logical value and a number cannot be assigned to each other");
        } else if (Exprs.isIntegral(type) && value instanceof Expr.Constant constant) {
            return Exprs.constant(type, ((Number) constant.value()).longValue());
        }
        return Typed.convert(value, type);
    }
}
