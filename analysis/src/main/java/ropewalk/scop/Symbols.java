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
import ropewalk.procedure.Wording;
import ropewalk.sets.Affine;

/** Gives names to a region's parameters, counters and existentials, no two of them alike where they can meet. */
final class Symbols {
    private final Surroundings around;
    private final Set<Variable> written;
    private final Map<Expr, String> parameters = new LinkedHashMap<>();
    private final Set<String> counters = new HashSet<>();
    private int existentials;

    /** Every integer that the region reads and does not write is a parameter. */
    Symbols(Surroundings around, Set<Variable> read, Set<Variable> written) {
        this.around = around;
        this.written = new HashSet<>(written);
        read.stream()
                .filter(variable -> Exprs.isIntegral(variable.type()) && isInvariant(variable))
                .forEach(this::parameter);
    }

    boolean isInvariant(Expr expression) {
        return Exprs.isHarmless(expression) && !Trees.reads(expression, written);
    }

    /** Whether it has had its value since the procedure began, so that it still tells an array's shape. */
    boolean isFixed(Expr expression) {
        return isInvariant(expression) && Trees.free(expression).stream().noneMatch(around::mayChange);
    }

    /** Keeps a callee's own variable from becoming a parameter. */
    void exclude(Variable variable) {
        written.add(variable);
    }

    boolean isParameter(Variable variable) {
        return parameters.containsKey(variable);
    }

    Affine parameter(Expr invariant) {
        Expr key = Exprs.withoutSpans(invariant);
        String name = parameters.get(key);
        if (name == null) {
            name = fresh(Wording.of(key, around.unit()), counters);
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
