package ropewalk.sets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the arithmetic of isl's notation. Each declared name stands for a variable of its own, so that inner
 * declarations hide outer ones. Each floor becomes a hidden variable, defined by two constraints.
 */
final class ExpressionParser {
    /** A rational expression, with a positive denominator. */
    record Quotient(Affine numerator, long denominator) {
        static Quotient of(Affine whole) {
            return new Quotient(whole, 1);
        }

        Quotient plus(Quotient other) {
            long common = Checked.gcd(denominator, other.denominator);
            return new Quotient(
                    numerator.times(other.denominator / common).plus(other.numerator.times(denominator / common)),
                    Checked.multiply(denominator, other.denominator / common));
        }

        Quotient scale(long above, long below) {
            return new Quotient(numerator.times(above), Checked.multiply(denominator, below));
        }

        Quotient negate() {
            return scale(-1, 1);
        }
    }

    private static final int DEEPEST = 200;

    private final Tokens tokens;
    private final List<String> floors = new ArrayList<>();
    private final List<Constraint> definitions = new ArrayList<>();
    private Map<String, String> scope = Map.of();
    private int variables;
    private int depth;

    ExpressionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    Map<String, String> scope() {
        return scope;
    }

    void restore(Map<String, String> outer) {
        scope = outer;
    }

    /** Returns the variable that the name stands for from now on. */
    String declare(String name) {
        String variable = newVariable();
        scope = new HashMap<>(scope);
        scope.put(name, variable);
        return variable;
    }

    String newVariable() {
        return Integer.toString(variables++);
    }

    /** Guards the stack: called with 1 on entering a nested construct, and with −1 on leaving it. */
    void nest(int change) {
        depth += change;
        if (depth > DEEPEST) {
            throw tokens.error(tokens.offset(), "this is nested more than " + DEEPEST + " deep");
        }
    }

    /** Where the constraints hold, as a set without dimensions whose parameters are the variables. */
    IntegerSet where(Constraint constraint) {
        List<Constraint> all = new ArrayList<>(definitions);
        all.add(constraint);
        return IntegerSet.of(List.of(), floors, all);
    }

    /** To be called once the expressions read so far are no longer needed. */
    void forgetFloors() {
        floors.clear();
        definitions.clear();
    }

    Quotient sum() {
        Quotient sum = signed();
        while (tokens.isAt(0, "+", "-")) {
            sum = sum.plus(signed());
        }
        return sum;
    }

    private Quotient signed() {
        boolean negative = false;
        while (tokens.isAt(0, "+", "-")) {
            negative ^= tokens.take().equals("-");
        }
        return negative ? product().negate() : product();
    }

    private Quotient product() {
        Quotient product = factor();
        while (true) {
            int offset = tokens.offset();
            if (tokens.accept("*")) {
                product = multiply(product, tokens.accept("-") ? factor().negate() : factor(), offset);
            } else if (tokens.accept("/")) {
                product = product.scale(1, divisor());
            } else {
                return product;
            }
        }
    }

    private Quotient multiply(Quotient left, Quotient right, int offset) {
        if (right.numerator.isConstant()) {
            return left.scale(right.numerator.constant(), right.denominator);
        }
        if (left.numerator.isConstant()) {
            return multiply(right, left, offset);
        }
        throw tokens.error(offset, "a product of two variables is not affine");
    }

    private long divisor() {
        int offset = tokens.offset();
        long divisor = tokens.kind(0) == Tokens.Kind.NUMBER ? tokens.number() : 0;
        if (divisor == 0) {
            throw tokens.error(offset, "a divisor must be a positive number");
        }
        return divisor;
    }

    /** As in isl, mod binds more tightly than a coefficient: 2i mod 3 is 2(i mod 3). */
    private Quotient factor() {
        Quotient factor = primary();
        while (tokens.accept("mod")) {
            long modulus = divisor();
            factor = factor.plus(floor(factor.scale(1, modulus)).scale(-modulus, 1));
        }
        return factor;
    }

    private Quotient primary() {
        if (tokens.kind(0) == Tokens.Kind.NUMBER) {
            long number = tokens.number();
            boolean coefficient = tokens.kind(0) == Tokens.Kind.NAME || tokens.isAt(0, "floor", "ceil", "(");
            return coefficient ? factor().scale(number, 1) : Quotient.of(Affine.of(number));
        }
        if (tokens.kind(0) == Tokens.Kind.NAME) {
            String variable = scope.get(tokens.text(0));
            if (variable == null) {
                String name = Tokens.spell(tokens.text(0));
                throw tokens.error(
                        tokens.offset(), name + " is not declared: if it is a parameter, start with [" + name + "] ->");
            }
            tokens.take();
            return Quotient.of(Affine.variable(variable));
        }
        if (!tokens.isAt(0, "(", "floor", "ceil", "floord", "ceild")) {
            throw tokens.expected("an expression");
        }
        String function = tokens.isAt(0, "(") ? "" : tokens.take();
        tokens.expect("(");
        nest(1);
        Quotient argument = sum();
        nest(-1);
        if (function.endsWith("d")) {
            tokens.expect(",");
            argument = argument.scale(1, divisor());
        }
        tokens.expect(")");
        return switch (function) {
            case "floor", "floord" -> floor(argument);
            case "ceil", "ceild" -> floor(argument.negate()).negate();
            default -> argument;
        };
    }

    private Quotient floor(Quotient quotient) {
        String variable = newVariable();
        Affine multiple = Affine.variable(variable).times(quotient.denominator);
        floors.add(variable);
        definitions.add(Constraint.atLeast(quotient.numerator, multiple));
        definitions.add(Constraint.atMost(quotient.numerator, multiple.plus(quotient.denominator - 1)));
        return Quotient.of(Affine.variable(variable));
    }
}
