package ropewalk.procedure;

import java.util.LinkedHashMap;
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

    /** The same file with some more variables. */
    public Unit declaring(List<Declaration> more) {
        Map<Variable, Declaration> all = new LinkedHashMap<>(declarations);
        more.forEach(declaration -> all.put(declaration.variable(), declaration));
        return new Unit(source, procedures, all, warnings);
    }
}
