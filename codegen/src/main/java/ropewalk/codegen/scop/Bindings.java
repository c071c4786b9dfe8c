package ropewalk.codegen.scop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.sets.Affine;
import ropewalk.sets.Bound;
import ropewalk.sets.Constraint;
import ropewalk.sets.Scan;
import ropewalk.sets.Scanner;

/** What the names in a scanner's code stand for at one place in it, as forms over symbols. */
record Bindings(
        Symbols symbols, Function<String, Expr> parameters, Map<String, Bound> floors, Map<String, Affine> counters) {

    Bindings with(String name, Affine value) {
        Map<String, Affine> more = new HashMap<>(counters);
        more.put(name, value);
        return new Bindings(symbols, parameters, floors, more);
    }

    /** For other code, whose first counters are given. */
    Bindings restarted(Map<String, Bound> otherFloors, List<Expr> given) {
        Bindings fresh = new Bindings(symbols, parameters, otherFloors, Map.of());
        for (int depth = 0; depth < given.size(); depth++) {
            fresh = fresh.with(Scanner.counter(depth), symbols.form(given.get(depth)));
        }
        return fresh;
    }

    /** The values of the outermost counters. */
    List<Expr> outer(int count) {
        return IntStream.range(0, count)
                .mapToObj(depth -> symbols.expression(value(Scanner.counter(depth))))
                .toList();
    }

    Affine value(Affine form) {
        Map<String, Affine> values = new HashMap<>();
        form.variables().forEach(name -> values.put(name, value(name)));
        return form.substitute(values);
    }

    private Affine value(String name) {
        if (counters.containsKey(name)) {
            return counters.get(name);
        }
        return floors.containsKey(name) ? floor(floors.get(name)) : symbols.form(parameters.apply(name));
    }

    Affine floor(Bound bound) {
        return symbols.quotient(value(bound.numerator()), bound.denominator());
    }

    private Affine ceiling(Bound bound) {
        return symbols.quotient(value(bound.numerator()).plus(bound.denominator() - 1), bound.denominator());
    }

    Expr lower(Scan.Limit limit) {
        return limit(limit, this::ceiling, Exprs::maximum, Exprs::minimum);
    }

    Expr upper(Scan.Limit limit) {
        return limit(limit, this::floor, Exprs::minimum, Exprs::maximum);
    }

    private Expr limit(
            Scan.Limit limit,
            Function<Bound, Affine> round,
            BinaryOperator<Expr> tighter,
            BinaryOperator<Expr> looser) {
        Function<List<Bound>, Stream<Expr>> values =
                bounds -> bounds.stream().map(round).map(symbols::expression);
        Stream<Expr> loosest = limit.alternatives().isEmpty()
                ? Stream.empty()
                : Stream.of(balanced(
                        limit.alternatives().stream().map(group -> balanced(values.apply(group), tighter)), looser));
        return balanced(Stream.concat(values.apply(limit.bounds()), loosest), tighter);
    }

    /** As a shallow tree, which is easier to read than a chain. */
    private static Expr balanced(Stream<Expr> operands, BinaryOperator<Expr> extreme) {
        List<Expr> all = operands.distinct().toList();
        int half = (all.size() + 1) / 2;
        return all.size() == 1
                ? all.get(0)
                : extreme.apply(
                        balanced(all.stream().limit(half), extreme),
                        balanced(all.stream().skip(half), extreme));
    }

    /** The first value from a lower limit on that a stride allows. */
    Expr first(Scan.Limit limit, Scan.Stride stride) {
        if (stride.aligned()) {
            return lower(limit);
        }
        Affine offset = value(stride.offset());
        Affine gap = symbols.form(lower(limit)).minus(offset);
        Affine steps = symbols.quotient(gap.plus(stride.step() - 1), stride.step());
        return symbols.expression(steps.times(stride.step()).plus(offset));
    }

    Expr all(List<Constraint> conditions) {
        return conditions.stream()
                .map(test -> symbols.test(new Constraint(value(test.expression()), test.equality())))
                .reduce(Exprs.TRUE, Exprs::and);
    }
}
