package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.nest.Outline;
import ropewalk.nest.Symbol;
import ropewalk.types.Type;

/**
 * The value of each symbol in the entry. A bound of an array is read once, as the array is made, so that asking for it
 * later keeps the array neither alive nor from being updated in place.
 */
final class SizeValues {
    private final Outline outline;
    private final Map<Variable, Variable> standIns = new HashMap<>();
    private final Map<Symbol.Bound, Variable> bounds = new LinkedHashMap<>();

    SizeValues(Outline outline) {
        this.outline = outline;
    }

    /** A variable for an array before it reaches its owners. It has the bounds that the array will have. */
    Variable standInFor(Variable array) {
        return standIns.computeIfAbsent(array, unused -> new Variable(array.name() + "_unplaced", array.type()));
    }

    Forms forms() {
        return new Forms(Type.Scalar.INTEGER, this::valueOf);
    }

    Expr valueOf(String name) {
        Symbol symbol = outline.symbols().meaning(name);
        if (symbol instanceof Symbol.Bound bound) {
            return outline.assigned().contains(bound.array())
                    ? read(bound)
                    : bounds.computeIfAbsent(bound, unused -> new Variable(identifier(name), Type.Scalar.INTEGER));
        }
        return ((Symbol.Value) symbol).expression();
    }

    /** {@code low_x_2} for {@code low(x,2)}. */
    static String identifier(String name) {
        String letters = name.replaceAll("\\W+", "_").replaceAll("^_|_$", "");
        return letters.matches("[A-Za-z].*") ? letters : "size_" + letters;
    }

    /** The entry's body with the bounds that were asked for, each read straight after its array is made. */
    List<Statement> withBounds(List<Variable> parameters, List<Statement> body) {
        return Rewrite.afterIntroductions(parameters, body, this::boundsOf);
    }

    private List<Statement> boundsOf(List<Variable> arrays) {
        List<Statement> lets = new ArrayList<>();
        bounds.forEach((bound, variable) -> {
            if (arrays.contains(source(bound))) {
                lets.add(new Statement.Let(variable, read(bound)));
            }
        });
        return lets;
    }

    private Variable source(Symbol.Bound bound) {
        return standIns.getOrDefault(bound.array(), bound.array());
    }

    private Expr read(Symbol.Bound bound) {
        Variable array = source(bound);
        if (bound.dimension() == 0) {
            return bound.upper() ? Exprs.upperBound(array) : Exprs.lowerBound(array);
        }
        return Support.call(
                Support.RANK,
                bound.upper() ? "highest" : "lowest",
                Type.Scalar.INTEGER,
                array,
                Expr.Constant.of(bound.dimension()));
    }
}
