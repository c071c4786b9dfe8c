package ropewalk.fortran;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.fortran.syntax.Statement;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;

/**
 * What a unit leaves out, and a tool that rewrites the file's text needs.
 *
 * @param names for each procedure, its names for variables, by the offset at which each is declared
 * @param pure the procedures that promise to have no effects, where directives are not allowed
 */
public record Outline(List<Statement> statements, Map<String, Map<Integer, String>> names, Set<String> pure) {
    /** How a procedure spells a variable, which COMMON and USE may rename. Empty if the compiler made it up. */
    public Optional<String> nameOf(Declaration declaration, Procedure procedure) {
        String written = declaration.span().text().replaceAll("\\s", "");
        return Optional.ofNullable(names.getOrDefault(procedure.name(), Map.of())
                        .get(declaration.span().start()))
                .filter(name -> written.equalsIgnoreCase(declaration.variable().name()));
    }
}
