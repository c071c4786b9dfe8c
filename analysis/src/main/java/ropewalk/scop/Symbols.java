package ropewalk.scop;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Unit;
import ropewalk.sets.Affine;

/** Gives names to a region's parameters, counters and existentials, no two of them alike where they can meet. */
final class Symbols {
    private final Unit unit;
    private final Set<Variable> written;
    private final Map<Expr, String> parameters = new LinkedHashMap<>();
    private final Set<String> counters = new HashSet<>();
    private int existentials;

    /** Every integer that the region reads and does not write is a parameter. */
    Symbols(Unit unit, Set<Variable> read, Set<Variable> written) {
        this.unit = unit;
        this.written = written;
        read.stream()
                .filter(variable -> Exprs.isIntegral(variable.type()) && isInvariant(variable))
                .forEach(this::parameter);
    }

    boolean isInvariant(Expr expression) {
        return Exprs.isHarmless(expression) && !Trees.reads(expression, written);
    }

    boolean isParameter(Variable variable) {
        return parameters.containsKey(variable);
    }

    Affine parameter(Expr invariant) {
        Expr key = Exprs.withoutSpans(invariant);
        String name = parameters.get(key);
        if (name == null) {
            name = fresh(Wording.of(key, unit), counters);
            parameters.put(key, name);
        }
        return Affine.variable(name);
    }

    String dimension(String wanted, Collection<String> enclosing) {
        String name = fresh(wanted, enclosing);
        counters.add(name);
        return name;
    }

    Affine existential() {
        existentials++;
        return Affine.variable(Condition.EXISTENTIAL + existentials);
    }

    Map<String, Expr> parameters() {
        Map<String, Expr> named = new LinkedHashMap<>();
        parameters.forEach((value, name) -> named.put(name, value));
        return named;
    }

    private String fresh(String wanted, Collection<String> taken) {
        String name = wanted;
        for (int number = 2; taken.contains(name) || parameters.containsValue(name); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }
}
