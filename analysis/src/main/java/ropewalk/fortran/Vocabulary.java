package ropewalk.fortran;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.Span;

/**
 * What a statement that is written into one procedure can say.
 *
 * @param names how it spells the variables that it can name, since COMMON and USE may rename them
 * @param inquiries the made-up variables that hold a bound of one of its arrays
 * @param callees the procedures of the file that it can call, by their names in the unit
 * @param start the offset of its first executable statement, above which declarations may be added
 * @param unstepped its DATA and FORMAT statements, which may stand anywhere and make no step
 */
public record Vocabulary(
        Map<Variable, String> names,
        Map<Variable, Inquiry> inquiries,
        Map<String, Callee> callees,
        int start,
        List<Span> unstepped) {
    /** A call of {@code size} or {@code lbound}, for a dimension counted from 1. */
    public record Inquiry(String function, String array, int dimension) {}

    /** A procedure as it is called here. Its parameters beyond the dummies are the extents of assumed shapes. */
    public record Callee(String name, int dummies) {}

    /** @param twins for each variable of this reading, the one that stands for it in the result */
    static Vocabulary of(Scope scope, Variables variables, UnaryOperator<Variable> twins) {
        Map<Variable, String> names = new HashMap<>();
        Map<Variable, Inquiry> inquiries = new HashMap<>();
        Map<String, Callee> callees = new HashMap<>();
        scope.visible().forEach((name, entity) -> {
            variables.variableIfUsed(entity).ifPresent(variable -> names.putIfAbsent(twins.apply(variable), name));
            variables
                    .inquiries(entity, name)
                    .forEach((bound, inquiry) -> inquiries.putIfAbsent(twins.apply(bound), inquiry));
            if (entity.procedure != null) {
                callees.putIfAbsent(entity.procedure.name, new Callee(name, entity.procedure.dummies.size()));
            }
        });
        variables.externals.forEach(
                (name, callee) -> callees.putIfAbsent(name, new Callee(name, callee.dummies.size())));
        Statement first = scope.executable.isEmpty() ? scope.unit.end() : scope.executable.get(0);
        return new Vocabulary(
                names,
                inquiries,
                callees,
                first.span().start(),
                scope.unit.statements().stream()
                        .filter(each -> each.keyword() == Keyword.DATA || each.keyword() == Keyword.FORMAT)
                        .map(Statement::span)
                        .toList());
    }
}
