package ropewalk.transform.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import ropewalk.fortran.syntax.Term;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;
import ropewalk.procedure.Wording;
import ropewalk.source.Language;
import ropewalk.types.Type;

/** Expressions of C, and of the loop language, which has min and max but no casts. */
final class CFormula extends Formula {
    private final Unit unit;
    private final Function<Variable, String> names;
    private final boolean loopLanguage;

    CFormula(Unit unit, Function<Variable, String> names) {
        this.unit = unit;
        this.names = names;
        this.loopLanguage = unit.source().language() == Language.LOOP;
    }

    /** A wide variable may be unsigned, and then {@code n - 1} would wrap. */
    @Override
    Term variable(Variable variable) {
        Term name = new Term(names.apply(variable), PRIMARY);
        return variable.type() == Type.Scalar.LONG ? cast(Type.Scalar.LONG, name) : name;
    }

    String target(Expr place) {
        return place instanceof Variable variable ? names.apply(variable) : of(place);
    }

    @Override
    Term constant(Expr.Constant constant) {
        if (constant.value() instanceof Boolean truth) {
            return number(truth ? "1" : "0");
        }
        return number(constant.value()
                + (constant.type() == Type.Scalar.REAL ? "f" : constant.type() == Type.Scalar.LONG ? "LL" : ""));
    }

    @Override
    Term other(Expr.Apply apply, List<Term> in) {
        if (apply.operation() instanceof MathFunction function) {
            return call(function.nameInC(apply.type()), in);
        } else if (apply.operation() instanceof Operation.Invoke invoke) {
            return invocation(invoke.procedure(), apply.operands());
        }
        Primitive primitive = (Primitive) apply.operation();
        if (loopLanguage
                && Set.of(Primitive.MINIMUM, Primitive.MAXIMUM, Primitive.ABSOLUTE)
                        .contains(primitive)) {
            return call(primitive.name().substring(0, 3).toLowerCase(Locale.ROOT), in);
        }
        return switch (primitive) {
            case CELL -> cell(in);
            case REMAINDER -> infix(in, "%", PRODUCT);
            case CHOOSE -> choice(in.get(0), in.get(1), in.get(2));
            case MINIMUM -> choice(comparison(apply, in, "<"), in.get(0), in.get(1));
            case MAXIMUM -> choice(comparison(apply, in, ">"), in.get(0), in.get(1));
            case ABSOLUTE ->
                call(
                        apply.type() == Type.Scalar.LONG
                                ? "llabs"
                                : Exprs.isFloating(apply.type()) ? MathFunction.FABS.nameInC(apply.type()) : "abs",
                        in);
            case CAST ->
                loopLanguage ? infix(List.of(number("1.0"), in.get(0)), "*", PRODUCT) : cast(apply.type(), in.get(0));
            case BIT_AND -> bits(in, "&");
            case BIT_OR -> bits(in, "|");
            case BIT_XOR -> bits(in, "^");
            case SHIFT_LEFT -> bits(in, "<<");
            case SHIFT_RIGHT -> bits(in, ">>");
            case BIT_NOT -> new Term("~" + in.get(0).within(PRIMARY), PREFIX);
            default -> throw new Unwritable(Wording.of(apply, unit));
        };
    }

    /** A cell that is passed for an array stands for the part that starts there. */
    Term invocation(String name, List<Expr> arguments) {
        List<Variable> parameters =
                unit.procedure(name).map(Procedure::parameters).orElse(List.of());
        List<Term> in = new ArrayList<>();
        for (Expr argument : arguments) {
            if (in.size() < parameters.size()
                    && parameters.get(in.size()).type() instanceof Type.Dense wanted
                    && argument instanceof Expr.Apply cell) {
                List<Term> parts = cell.operands().stream().map(this::term).toList();
                in.add(new Term(
                        "&"
                                + cell(parts.subList(0, parts.size() - wanted.rank() + 1))
                                        .text(),
                        PREFIX));
            } else {
                in.add(term(argument));
            }
        }
        return call(name, in);
    }

    private static Term cell(List<Term> in) {
        return new Term(
                in.stream()
                        .skip(1)
                        .map(Term::text)
                        .collect(Collectors.joining("][", in.get(0).text() + "[", "]")),
                PRIMARY);
    }

    private static Term choice(Term condition, Term then, Term otherwise) {
        return new Term(condition.within(OR) + " ? " + then.within(OR) + " : " + otherwise.text(), CHOICE);
    }

    private static Term cast(Type type, Term value) {
        return new Term("(" + Storage.of((Type.Scalar) type).nameInC() + ") " + value.within(PREFIX), PREFIX);
    }

    private static Term bits(List<Term> in, String sign) {
        return new Term(in.get(0).within(PREFIX) + " " + sign + " " + in.get(1).within(PREFIX), BITS);
    }
}
