package ropewalk.scop;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.sets.Affine;

/** A polynomial with integer coefficients. A monomial is the sorted list of its variables' names. */
record Polynomial(Map<List<String>, Long> terms) {
    static Polynomial of(Affine affine) {
        Map<List<String>, Long> terms = new LinkedHashMap<>();
        affine.variables().forEach(name -> add(terms, List.of(name), affine.coefficient(name)));
        add(terms, List.of(), affine.constant());
        return new Polynomial(terms);
    }

    /** Nothing, unless the expression only adds and multiplies affine ones. Those that it multiplies join the factors. */
    static Optional<Polynomial> of(Expr expression, Formulas formulas, Set<Affine> factors) {
        if (Exprs.is(expression, Primitive.CAST)
                && Exprs.isIntegral(((Expr.Apply) expression).operand(0).type())) {
            return of(((Expr.Apply) expression).operand(0), formulas, factors);
        }
        boolean product = Exprs.is(expression, Primitive.MULTIPLY);
        boolean sum = Exprs.is(expression, Primitive.ADD);
        if (!product && !sum && !Exprs.is(expression, Primitive.SUBTRACT)) {
            return formulas.affine(expression)
                    .or(() -> formulas.symbols().isInvariant(expression)
                            ? Optional.of(formulas.symbols().parameter(expression))
                            : Optional.empty())
                    .map(Polynomial::of);
        }
        Expr.Apply apply = (Expr.Apply) expression;
        return of(apply.operand(0), formulas, factors)
                .flatMap(left -> of(apply.operand(1), formulas, factors).map(right -> {
                    if (product) {
                        left.affine().ifPresent(factors::add);
                        right.affine().ifPresent(factors::add);
                    }
                    return product ? left.times(right) : left.plus(right, sum ? 1 : -1);
                }));
    }

    Polynomial plus(Polynomial other, long factor) {
        Map<List<String>, Long> sum = new LinkedHashMap<>(terms);
        other.terms.forEach((monomial, coefficient) -> add(sum, monomial, coefficient * factor));
        return new Polynomial(sum);
    }

    Polynomial times(Polynomial other) {
        Map<List<String>, Long> product = new LinkedHashMap<>();
        terms.forEach((left, first) -> other.terms.forEach((right, second) -> add(
                product, Stream.concat(left.stream(), right.stream()).sorted().toList(), first * second)));
        return new Polynomial(product);
    }

    /** The quotient of long division, which takes as many terms as it can that hold the divisor's first variable. */
    Polynomial quotient(Affine divisor) {
        String leading = divisor.variables().iterator().next();
        long unit = divisor.coefficient(leading);
        Polynomial quotient = new Polynomial(Map.of());
        while (true) {
            Map<List<String>, Long> part = new LinkedHashMap<>();
            plus(quotient.times(of(divisor)), -1).terms.forEach((monomial, coefficient) -> {
                List<String> rest = new ArrayList<>(monomial);
                if (rest.remove(leading)) {
                    add(part, rest, coefficient / unit);
                }
            });
            if (part.isEmpty()) {
                return quotient;
            }
            quotient = quotient.plus(new Polynomial(part), 1);
        }
    }

    Optional<Affine> affine() {
        Affine sum = Affine.of(0);
        for (Map.Entry<List<String>, Long> term : terms.entrySet()) {
            if (term.getKey().size() > 1) {
                return Optional.empty();
            }
            Affine unit = term.getKey().isEmpty()
                    ? Affine.of(1)
                    : Affine.variable(term.getKey().get(0));
            sum = sum.plus(unit.times(term.getValue()));
        }
        return Optional.of(sum);
    }

    private static void add(Map<List<String>, Long> terms, List<String> monomial, long coefficient) {
        if (terms.merge(monomial, coefficient, Long::sum) == 0) {
            terms.remove(monomial);
        }
    }
}
