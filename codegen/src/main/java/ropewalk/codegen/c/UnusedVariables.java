package ropewalk.codegen.c;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/** C compilers warn of a variable that nothing reads. This evaluates each such one for nothing, which prints as a cast to void. */
final class UnusedVariables {
    private UnusedVariables() {}

    static Routine mentioned(Routine routine) {
        Set<Variable> read = new HashSet<>();
        routine.results().forEach(result -> read.addAll(Trees.free(result)));
        Trees.statements(routine.body()).forEach(statement -> {
            Set<Variable> here = new HashSet<>();
            Trees.expressions(statement).forEach(held -> here.addAll(Trees.free(held)));
            if (statement instanceof Statement.Assign update) {
                here.remove(update.target());
            }
            read.addAll(here);
        });
        List<Statement> body = Rewrite.afterIntroductions(
                routine.parameters(), routine.body(), variables -> mentions(variables, read));
        return routine.with(body, routine.results());
    }

    private static List<Statement> mentions(List<Variable> variables, Set<Variable> read) {
        return variables.stream()
                .filter(variable -> !read.contains(variable))
                .<Statement>map(Statement.Perform::new)
                .toList();
    }
}
