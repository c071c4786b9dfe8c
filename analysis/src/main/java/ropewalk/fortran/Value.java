package ropewalk.fortran;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * A scalar, or an array given by a formula for its elements.
 *
 * @param shape the extents, which are empty ranges if below 1; none for a scalar
 * @param element in terms of {@link #POSITIONS}
 */
record Value(List<Expr> shape, Expr element) {
    /** Stand for the position along each dimension, counted from 1. */
    static final List<Variable> POSITIONS = IntStream.rangeClosed(1, 15)
            .mapToObj(k -> new Variable("position" + k, Type.Scalar.INTEGER))
            .toList();

    static Value of(Expr scalar) {
        return new Value(List.of(), scalar);
    }

    int rank() {
        return shape.size();
    }

    Type type() {
        return element.type();
    }

    Expr at(List<? extends Expr> position) {
        Map<Variable, Expr> values = new HashMap<>();
        for (int k = 0; k < rank(); k++) {
            values.put(POSITIONS.get(k), position.get(k));
        }
        return Trees.substitute(element, values);
    }
}
