package ropewalk.procedure;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import ropewalk.ir.Variable;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;

/**
 * One file, checked.
 *
 * @param procedures those that it defines, in order
 * @param declarations of every variable, in the order of the source
 */
public record Unit(
        Source source, List<Procedure> procedures, Map<Variable, Declaration> declarations, List<Diagnostic> warnings) {

    public Optional<Procedure> procedure(String name) {
        return procedures.stream()
                .filter(procedure -> procedure.name().equals(name))
                .findFirst();
    }

    public Declaration declarationOf(Variable variable) {
        return Objects.requireNonNull(declarations.get(variable), variable.name());
    }
}
