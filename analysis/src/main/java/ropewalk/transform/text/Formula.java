package ropewalk.transform.text;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.parsing.Typed;

/** Spells expressions so that the language's compiler gives them exactly the meaning that they have here. */
abstract class Formula {
    /** Text, and how tightly it binds. */
    record Term(String text, int level) {
        String within(int needed) {
            return level < needed ? "(" + text + ")" : text;
        }
    }

    static final int CHOICE = 0;
    static final int OR = 1;
    static final int AND = 2;
    static final int BITS = 3;
    static final int COMPARISON = 4;
    static final int SUM = 6;
    static final int PRODUCT = 7;
    static final int PREFIX = 8;
    static final int PRIMARY = 9;

    private static final Set<Operation> CONVERTING = Set.of(
            Primitive.ADD,
            Primitive.SUBTRACT,
            Primitive.MULTIPLY,
            Primitive.DIVIDE,
            Primitive.EQUAL,
            Primitive.NOT_EQUAL,
            Primitive.LESS,
            Primitive.LESS_EQUAL);

    abstract Term variable(Variable variable);

    abstract Term constant(Expr.Constant constant);

    /** Any operation but those that all the languages spell alike. */
    abstract Term other(Expr.Apply apply, List<Term> in);

    /** The sign of ==, !=, &lt;, &lt;=, &amp;&amp;, || or !, given as in C. */
    String sign(String inC) {
        return inC;
    }

    final String of(Expr expression) {
        return term(expression).text();
    }

    /** A value that is assigned, and so converted by itself. */
    final String assigned(Expr value) {
        return of(isNumericCast(value) ? ((Expr.Apply) value).operand(0) : value);
    }

    final Term term(Expr expression) {
        if (expression instanceof Variable variable) {
            return variable(variable);
        } else if (expression instanceof Expr.Constant constant) {
            return constant(constant);
        }
        Expr.Apply apply = (Expr.Apply) expression;
        List<Term> in = operandsOf(apply).stream().map(this::term).toList();
        if (!(apply.operation() instanceof Primitive primitive)) {
            return other(apply, in);
        }
        return switch (primitive) {
            case ADD -> infix(in, "+", SUM);
            case SUBTRACT -> infix(in, "-", SUM);
            case MULTIPLY -> infix(in, "*", PRODUCT);
            case DIVIDE -> infix(in, "/", PRODUCT);
            case NEGATE -> new Term("-" + in.get(0).within(PRIMARY), SUM);
            case NOT -> new Term(sign("!") + in.get(0).within(PRIMARY), AND + 1);
            case EQUAL -> comparison(apply, in, "==");
            case NOT_EQUAL -> comparison(apply, in, "!=");
            case LESS -> comparison(apply, in, "<");
            case LESS_EQUAL -> comparison(apply, in, "<=");
            case AND -> infix(in, sign("&&"), AND);
            case OR -> infix(in, sign("||"), OR);
            case CHOOSE ->
                apply.operand(2).equals(Exprs.FALSE)
                        ? infix(in, sign("&&"), AND)
                        : apply.operand(1).equals(Exprs.TRUE)
                                ? infix(List.of(in.get(0), in.get(2)), sign("||"), OR)
                                : other(apply, in);
            default -> other(apply, in);
        };
    }

    Term comparison(Expr.Apply apply, List<Term> in, String operator) {
        return new Term(
                in.get(0).within(SUM) + " " + sign(operator) + " " + in.get(1).within(SUM), COMPARISON);
    }

    /** Leaves out a widening that the other operand brings about by itself. */
    private static List<Expr> operandsOf(Expr.Apply apply) {
        if (!CONVERTING.contains(apply.operation())
                || (isNumericCast(apply.operand(0)) && isNumericCast(apply.operand(1)))) {
            return apply.operands();
        }
        return apply.operands().stream()
                .map(operand -> isNumericCast(operand)
                                && Typed.rankOf(((Expr.Apply) operand).operand(0)) < Typed.rankOf(operand)
                        ? ((Expr.Apply) operand).operand(0)
                        : operand)
                .toList();
    }

    private static boolean isNumericCast(Expr value) {
        return Exprs.is(value, Primitive.CAST)
                && Typed.rankOf(value) >= 0
                && Typed.rankOf(((Expr.Apply) value).operand(0)) >= 0;
    }

    static Term infix(List<Term> in, String sign, int level) {
        return new Term(in.get(0).within(level) + " " + sign + " " + in.get(1).within(level + 1), level);
    }

    static Term call(String function, List<Term> in) {
        return new Term(in.stream().map(Term::text).collect(Collectors.joining(", ", function + "(", ")")), PRIMARY);
    }

    static Term number(String text) {
        if (text.contains("Infinity") || text.contains("NaN") || text.startsWith(Integer.toString(Integer.MIN_VALUE))) {
            throw new Unwritable("the constant " + text);
        }
        return new Term(text, text.startsWith("-") ? SUM : PRIMARY);
    }
}
