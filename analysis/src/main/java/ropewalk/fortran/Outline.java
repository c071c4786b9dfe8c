package ropewalk.fortran;

import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.fortran.syntax.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Unit;

/**
 * A unit, with what it leaves out and a tool that rewrites the file's text needs.
 *
 * @param pure the procedures that promise to have no effects
 * @param pinned the variables that a namelist or a statement function refers to, wherever it is used
 */
public record Outline(
        Unit unit,
        List<Statement> statements,
        Map<String, Map<Variable, String>> names,
        Set<String> pure,
        Set<Variable> pinned) {
    /** How a procedure spells the variables that it can name, since COMMON and USE may rename them. */
    public Map<Variable, String> namesIn(Procedure procedure) {
        return names.getOrDefault(procedure.name(), Map.of());
    }
}
