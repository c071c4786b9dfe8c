package ropewalk.ir;

import java.util.List;
import ropewalk.source.Span;

/**
 * A function of the loop IR.
 *
 * @param results evaluated after the body, in its scope
 * @param comment lines that introduce the routine in generated code
 */
public record Routine(
        String name,
        List<Variable> parameters,
        List<Statement> body,
        List<Expr> results,
        List<String> comment,
        Span span) {
    public Routine with(List<Statement> newBody, List<Expr> newResults) {
        return new Routine(name, parameters, List.copyOf(newBody), List.copyOf(newResults), comment, span);
    }
}
