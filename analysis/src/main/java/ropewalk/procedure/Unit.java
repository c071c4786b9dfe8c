package ropewalk.procedure;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;

/**
 * One file, checked.
 *
 * @param procedures those that it defines, in order
 * @param declarations of every variable, in the order of the source
 * @param common the members of Fortran's common blocks, which procedures declare but other files can reach
 */
public record Unit(
        Source source,
        List<Procedure> procedures,
        Map<Variable, Declaration> declarations,
        Set<Variable> common,
        List<Diagnostic> warnings) {

    public Optional<Procedure> procedure(String name) {
        return procedures.stream()
                .filter(procedure -> procedure.name().equals(name))
                .findFirst();
    }

    public Declaration declarationOf(Variable variable) {
        return Objects.requireNonNull(declarations.get(variable), variable.name());
    }

    /** The procedure whose text declares a variable. For a global, that makes it static or saved. */
    public Optional<Procedure> ownerOf(Declaration declaration) {
        return procedures.stream()
                .filter(procedure -> procedure.span().contains(declaration.span()))
                .findFirst();
    }

    /** The variables that a step names itself, leaving out the steps inside it. A declaration names those in its bounds. */
    public Set<Variable> mentionedBy(Step step) {
        Set<Variable> mentioned = new LinkedHashSet<>();
        (step instanceof Step.Declare declare
                        ? declarationOf(declare.variable()).bounds()
                        : Steps.expressions(step))
                .forEach(held -> mentioned.addAll(Trees.free(held)));
        if (step instanceof Step.Count loop) {
            mentioned.add(loop.counter());
        } else if (step instanceof Step.Opaque opaque) {
            mentioned.addAll(opaque.mentions());
        }
        return mentioned;
    }

    /** The same file with some more variables. */
    public Unit declaring(List<Declaration> more) {
        Map<Variable, Declaration> all = new LinkedHashMap<>(declarations);
        more.forEach(declaration -> all.put(declaration.variable(), declaration));
        return new Unit(source, procedures, all, common, warnings);
    }
}
