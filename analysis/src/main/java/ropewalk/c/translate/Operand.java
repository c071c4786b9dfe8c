package ropewalk.c.translate;

import java.util.List;
import ropewalk.ir.Expr;

/** What an expression stands for. */
sealed interface Operand {
    /** A number. That of a narrow or unsigned type is within the type's range. */
    record Value(Expr expr, Arithmetic type) implements Operand {}

    /**
     * A position in an array.
     *
     * @param fixed the subscripts that lead to the row that it points into
     * @param offset along that row
     * @param type of the row
     */
    record Address(Symbol array, List<Expr> fixed, Expr offset, CType.Indexed type) implements Operand {}
}
