package ropewalk.transform.text;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import ropewalk.fortran.Vocabulary;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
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
    private final Vocabulary vocabulary;
    private final Function<Variable, String> names;

    FortranFormula(Unit unit, Vocabulary vocabulary, Function<Variable, String> names) {
        this.vocabulary = vocabulary;
        this.unit = unit;
        this.names = names;
    }

    @Override
    String sign(String inC) {
        return SIGNS.getOrDefault(inC, inC);
    }

    @Override
    Term comparison(Expr.Apply apply, List<Term> in, String operator) {
        if (operator.equals("!=")
                && Exprs.equalsConstant(apply.operand(1), 0)
                && apply.operand(0) instanceof Expr.Apply masked
                && Exprs.is(masked, Primitive.BIT_AND)
                && Exprs.equalsConstant(masked.operand(1), 1)
                && masked.operand(0) instanceof Expr.Apply shift
                && Exprs.is(shift, Primitive.SHIFT_RIGHT)) {
            return intrinsic("btest", shift.operands().stream().map(this::term).toList());
        }
        return apply.operand(0).type() == Type.Scalar.BOOLEAN
                ? infix(in, operator.equals("==") ? ".eqv." : ".neqv.", CHOICE)
                : super.comparison(apply, in, operator);
    }

    @Override
    Term variable(Variable variable) {
        Vocabulary.Inquiry bound = vocabulary.inquiries().get(variable);
        return bound == null
                ? new Term(names.apply(variable), PRIMARY)
                : intrinsic(
                        bound.function(),
                        List.of(new Term(bound.array(), PRIMARY), number(Integer.toString(bound.dimension()))));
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
            return invocation(invoke.procedure(), apply.operands());
        } else if (apply.operation() == Primitive.POWER || apply.operation() == MathFunction.POW) {
            return new Term(in.get(0).within(PRIMARY) + "**" + in.get(1).within(PRIMARY), PREFIX);
        } else if (apply.operation() instanceof MathFunction function) {
            return library(function, apply, in);
        }
        return switch ((Primitive) apply.operation()) {
            case CELL -> call(in.get(0).text(), in.subList(1, in.size()));
            case CHOOSE -> intrinsic("merge", List.of(in.get(1), in.get(2), in.get(0)));
            case CAST -> cast(apply.type(), in.get(0));
            case REMAINDER -> intrinsic("mod", in);
            case MODULO -> intrinsic("modulo", in);
            case MINIMUM -> intrinsic("min", in);
            case MAXIMUM -> intrinsic("max", in);
            case ABSOLUTE -> intrinsic("abs", in);
            case BIT_AND -> intrinsic("iand", in);
            case BIT_OR -> intrinsic("ior", in);
            case BIT_XOR -> intrinsic("ieor", in);
            case BIT_NOT -> intrinsic("not", in);
            case SHIFT_LEFT -> intrinsic("ishft", in);
            // The front end always masks off the bits in which the two shifts differ.
            case SHIFT_RIGHT -> intrinsic("ishft", List.of(in.get(0), term(Exprs.negate(apply.operand(1)))));
            default -> throw new Unwritable(Wording.of(apply, unit));
        };
    }

    /** The extents of assumed shapes are left out, so each such array must be passed whole. */
    Term invocation(String procedure, List<Expr> arguments) {
        Vocabulary.Callee callee = vocabulary.callees().get(procedure);
        if (callee == null) {
            throw new Unwritable("a call of " + procedure + ", which this procedure cannot name,");
        }
        List<Variable> parameters = unit.procedure(procedure).orElseThrow().parameters();
        for (int k = 0; k < callee.dummies() && callee.dummies() < arguments.size(); k++) {
            if (parameters.get(k).type() instanceof Type.Dense && !(arguments.get(k) instanceof Variable)) {
                throw new Unwritable("a section that is passed to " + callee.name());
            }
        }
        return call(
                callee.name(),
                arguments.stream().limit(callee.dummies()).map(this::term).toList());
    }

    private Term intrinsic(String function, List<Term> in) {
        if (vocabulary.names().containsValue(function)) {
            throw new Unwritable("the function " + function + ", whose name a variable has,");
        }
        return call(function, in);
    }

    private Term library(MathFunction function, Expr.Apply apply, List<Term> in) {
        return switch (function) {
            case FABS -> intrinsic("abs", in);
            case FMOD -> intrinsic("mod", in);
            case COPYSIGN -> intrinsic("sign", in);
            case TRUNC -> intrinsic("aint", in);
            case ROUND -> intrinsic("anint", in);
            case FLOOR -> cast(apply.type(), intrinsic("floor", in));
            case CEIL -> cast(apply.type(), intrinsic("ceiling", in));
            case SQRT, EXP, LOG, LOG10, SIN, COS, TAN, ASIN, ACOS, ATAN, SINH, COSH, TANH, ATAN2, HYPOT ->
                intrinsic(function.nameInC(Type.Scalar.DOUBLE), in);
            default -> throw new Unwritable(Wording.of(apply, unit));
        };
    }

    private Term cast(Type type, Term value) {
        return switch ((Type.Scalar) type) {
            case INTEGER -> intrinsic("int", List.of(value));
            case LONG -> intrinsic("int", List.of(value, number("8")));
            case REAL -> intrinsic("real", List.of(value));
            case DOUBLE -> intrinsic("dble", List.of(value));
            default -> throw new Unwritable("a conversion of " + value.text());
        };
    }
}
