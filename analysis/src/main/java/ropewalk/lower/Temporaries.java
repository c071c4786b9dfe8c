package ropewalk.lower;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;

/** What the variables of one routine stand for, and which of them the user did not name. */
final class Temporaries {
    private final Map<Variable, Expr> definitions = new HashMap<>();
    private final Set<Variable> foldable = new HashSet<>();

    void define(Variable variable, Expr value, boolean named) {
        definitions.put(variable, value);
        if (!named) {
            foldable.add(variable);
        }
    }

    boolean isFoldable(Variable variable) {
        return foldable.contains(variable);
    }

    /** Keeps a value where it is computed, as if the user had named it. */
    void pin(Expr value) {
        if (value instanceof Variable variable) {
            foldable.remove(variable);
        }
    }

    /** The operation that a variable was defined by, or else the expression itself. */
    Expr definition(Expr value) {
        return value instanceof Variable variable ? definitions.getOrDefault(variable, value) : value;
    }
}
