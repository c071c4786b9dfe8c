package ropewalk.scop;

import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.source.Span;

/**
 * A read or a write, before its subscripts have been made into a relation.
 *
 * @param subscripts none where a callee may reach any element
 * @param context at least where it happens, and exactly there if it is certain
 * @param limit for a callee's access, what must hold for the subscripts to be right; null for the instruction's own
 */
record Touch(
        Expr cell,
        List<Expr> subscripts,
        boolean writes,
        Formulas formulas,
        Condition context,
        boolean certain,
        @Nullable Expr limit,
        Span span) {
    Variable array() {
        return Cells.variableOf(cell);
    }

    boolean isCallees() {
        return limit != null;
    }

    Touch anywhere() {
        return new Touch(cell, List.of(), writes, formulas, context, false, Exprs.TRUE, span);
    }
}
