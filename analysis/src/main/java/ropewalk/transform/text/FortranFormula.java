package ropewalk.transform.text;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import ropewalk.ir.Expr;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Unit;
import ropewalk.procedure.Wording;
import ropewalk.types.Type;

/** Expressions of Fortran. */
final class FortranFormula extends Formula {
    private static final Map<String, String> SIGNS = Map.of("!=", "/=", "&&", ".and.", "||", ".or.", "!", ".not. ");

    private final Unit unit;
    private final Function<Variable, String> names;

    FortranFormula(Unit unit, Function<Variable, String> names) {
        this.unit = unit;
        this.names = names;
    }

    @Override
    String sign(String inC) {
        return SIGNS.getOrDefault(inC, inC);
    }

    @Override
    Term comparison(Expr.Apply apply, List<Term> in, String operator) {
        return apply.operand(0).type() == Type.Scalar.BOOLEAN
                ? infix(in, operator.equals("==") ? ".eqv." : ".neqv.", CHOICE)
                : super.comparison(apply, in, operator);
    }

    @Override
    Term variable(Variable variable) {
        return new Term(names.apply(variable), PRIMARY);
    }

    @Override
    Term constant(Expr.Constant constant) {
        String text = constant.value().toString();
        if (constant.value() instanceof String) {
            return new Term("'" + text.replace("'", "''") + "'", PRIMARY);
        }
        return switch ((Type.Scalar) constant.type()) {
            case BOOLEAN -> number("." + text + ".");
            case LONG -> number(text + "_8");
            case DOUBLE -> number(text.contains("E") ? text.replace('E', 'd') : text + "d0");
            default -> number(text);
        };
    }

    @Override
    Term other(Expr.Apply apply, List<Term> in) {
        if (apply.operation() instanceof Operation.Invoke invoke) {
            return call(invoke.procedure(), in);
        } else if (apply.operation() == Primitive.POWER || apply.operation() == MathFunction.POW) {
            return new Term(in.get(0).within(PRIMARY) + "**" + in.get(1).within(PRIMARY), PREFIX);
        } else if (apply.operation() instanceof MathFunction function) {
            return library(function, apply, in);
        }
        return switch ((Primitive) apply.operation()) {
            case CELL -> call(in.get(0).text(), in.subList(1, in.size()));
            case CHOOSE -> call("merge", List.of(in.get(1), in.get(2), in.get(0)));
            case CAST -> cast(apply.type(), in.get(0));
            case REMAINDER -> call("mod", in);
            case MODULO -> call("modulo", in);
            case MINIMUM -> call("min", in);
            case MAXIMUM -> call("max", in);
            case ABSOLUTE -> call("abs", in);
            case BIT_AND -> call("iand", in);
            case BIT_OR -> call("ior", in);
            case BIT_XOR -> call("ieor", in);
            case BIT_NOT -> call("not", in);
            case SHIFT_LEFT -> call("shiftl", in);
            case SHIFT_RIGHT -> call("shifta", in);
            default -> throw new Unwritable(Wording.of(apply, unit));
        };
    }

    private Term library(MathFunction function, Expr.Apply apply, List<Term> in) {
        return switch (function) {
            case FABS -> call("abs", in);
            case FMOD -> call("mod", in);
            case COPYSIGN -> call("sign", in);
            case TRUNC -> call("aint", in);
            case ROUND -> call("anint", in);
            case FLOOR -> cast(apply.type(), call("floor", in));
            case CEIL -> cast(apply.type(), call("ceiling", in));
            case SQRT, EXP, LOG, LOG10, SIN, COS, TAN, ASIN, ACOS, ATAN, SINH, COSH, TANH, ATAN2, HYPOT ->
                call(function.nameInC(Type.Scalar.DOUBLE), in);
            default -> throw new Unwritable(Wording.of(apply, unit));
        };
    }

    private static Term cast(Type type, Term value) {
        return switch ((Type.Scalar) type) {
            case INTEGER -> call("int", List.of(value));
            case LONG -> call("int", List.of(value, number("8")));
            case REAL -> call("real", List.of(value));
            case DOUBLE -> call("dble", List.of(value));
            default -> throw new Unwritable("a conversion of " + value.text());
        };
    }
}
