package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ropewalk.sets.ExpressionParser.Quotient;

/** Reads a condition in isl's notation, as a set without dimensions whose parameters are its free variables. */
final class FormulaParser {
    private static final String[] COMPARISONS = {"<", "<=", "=", "!=", ">=", ">"};

    private final Tokens tokens;
    private final ExpressionParser expressions;

    FormulaParser(Tokens tokens, ExpressionParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    static IntegerSet truth() {
        return IntegerSet.universe(List.of());
    }

    IntegerSet formula() {
        expressions.nest(1);
        IntegerSet formula = conjunction();
        while (tokens.accept("or")) {
            formula = formula.union(conjunction());
        }
        if (tokens.accept("implies")) {
            formula = formula.complement().union(formula());
        }
        expressions.nest(-1);
        return formula;
    }

    /** Says that a variable equals the expression that comes next. */
    IntegerSet definition(String variable) {
        IntegerSet definition = compare(Quotient.of(Affine.variable(variable)), "=", expressions.sum());
        expressions.forgetFloors();
        return definition;
    }

    private IntegerSet conjunction() {
        IntegerSet conjunction = negation();
        while (tokens.accept("and")) {
            conjunction = conjunction.intersect(negation());
        }
        return conjunction;
    }

    private IntegerSet negation() {
        boolean negated = false;
        while (tokens.accept("not")) {
            negated = !negated;
        }
        return negated ? atom().complement() : atom();
    }

    private IntegerSet atom() {
        if (tokens.accept("true")) {
            return truth();
        }
        if (tokens.accept("false")) {
            return IntegerSet.empty(List.of());
        }
        if (tokens.accept("exists")) {
            return exists();
        }
        if (!opensFormula()) {
            return chain();
        }
        tokens.expect("(");
        IntegerSet inner = formula();
        tokens.expect(")");
        return inner;
    }

    /** A parenthesis holds a formula, and not an expression, if there is a comparison or a truth value inside. */
    private boolean opensFormula() {
        int open = tokens.isAt(0, "(") ? 1 : 0;
        for (int ahead = 1; open > 0 && tokens.kind(ahead) != Tokens.Kind.END; ahead++) {
            if (tokens.isAt(ahead, COMPARISONS) || tokens.isAt(ahead, "true", "false")) {
                return true;
            }
            open += tokens.isAt(ahead, "(") ? 1 : tokens.isAt(ahead, ")") ? -1 : 0;
        }
        return false;
    }

    private IntegerSet exists() {
        boolean parenthesised = tokens.accept("(");
        Map<String, String> outer = expressions.scope();
        List<String> hidden = new ArrayList<>();
        IntegerSet body = truth();
        do {
            String variable = expressions.declare(tokens.name());
            hidden.add(variable);
            if (tokens.accept("=")) {
                body = body.intersect(definition(variable));
            }
        } while (tokens.accept(","));
        tokens.expect(":");
        body = body.intersect(formula());
        if (parenthesised) {
            tokens.expect(")");
        }
        expressions.restore(outer);
        List<String> free = new ArrayList<>(body.parameters());
        free.removeAll(hidden);
        return body.regroup(new Space(free, List.of()));
    }

    /** Such as 0 <= i, j < n, where each member of a list is compared with each member of the next. */
    private IntegerSet chain() {
        List<Quotient> left = list();
        if (!tokens.isAt(0, COMPARISONS)) {
            throw tokens.expected("a comparison");
        }
        IntegerSet chain = truth();
        while (tokens.isAt(0, COMPARISONS)) {
            String comparison = tokens.take();
            List<Quotient> right = list();
            for (Quotient a : left) {
                for (Quotient b : right) {
                    chain = chain.intersect(compare(a, comparison, b));
                }
            }
            left = right;
        }
        expressions.forgetFloors();
        return chain;
    }

    private List<Quotient> list() {
        List<Quotient> list = new ArrayList<>();
        do {
            list.add(expressions.sum());
        } while (tokens.accept(","));
        return list;
    }

    private IntegerSet compare(Quotient left, String comparison, Quotient right) {
        Affine excess = left.plus(right.negate()).numerator();
        return switch (comparison) {
            case "=" -> expressions.where(new Constraint(excess, true));
            case ">=" -> expressions.where(new Constraint(excess, false));
            case ">" -> expressions.where(new Constraint(excess.plus(-1), false));
            case "<=" -> compare(right, ">=", left);
            case "<" -> compare(right, ">", left);
            default -> compare(left, "<", right).union(compare(left, ">", right));
        };
    }
}
