package ropewalk.procedure;

import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Variable;
import ropewalk.source.Span;

/**
 * A function, a subroutine or a main program. A file of the loop language is one procedure, named {@code kernel}, whose
 * parameters are its symbols and arrays.
 *
 * @param name in lower case for Fortran, as are its variables' names
 * @param result null if it returns no value
 * @param exported whether another file can call it, which is not so for a static function
 */
public record Procedure(
        String name,
        List<Variable> parameters,
        @Nullable Storage result,
        List<Step> body,
        boolean main,
        boolean exported,
        Span span) {

    public Procedure with(List<Step> newBody) {
        return new Procedure(name, parameters, result, List.copyOf(newBody), main, exported, span);
    }
}
