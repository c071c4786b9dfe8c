package ropewalk.nest;

import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/** What a size in an affine form stands for: an integer that is fixed while a nest runs. */
public sealed interface Symbol {
    Set<Variable> variables();

    /** A variable, or an expression such as {@code n/2} that cannot fault. */
    record Value(Expr expression) implements Symbol {
        @Override
        public Set<Variable> variables() {
            return Trees.free(expression);
        }
    }

    /** The lowest or highest index that an array has in a dimension, over all its rows. */
    record Bound(Variable array, int dimension, boolean upper) implements Symbol {
        @Override
        public Set<Variable> variables() {
            return Set.of(array);
        }
    }
}
