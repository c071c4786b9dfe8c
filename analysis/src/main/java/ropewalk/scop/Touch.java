package ropewalk.scop;

import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.source.Span;

/**
 * A read or a write, before its subscripts have been made into a relation.
 *
 * @param subscripts none where a callee may reach any element
 * @param context at least where it happens, and exactly there if it is certain
 */
record Touch(
        Expr cell,
        List<Expr> subscripts,
        boolean writes,
        Formulas formulas,
        Condition context,
        boolean certain,
        Span span) {
    Variable array() {
        return Uses.variableOf(cell);
    }
}
