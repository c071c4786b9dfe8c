package ropewalk.codegen.ownership;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/** Which owning variables may still be read. Sets keep their order, so that the same program always prints the same. */
final class Liveness {
    private final Borrowing borrowing;

    Liveness(Borrowing borrowing) {
        this.borrowing = borrowing;
    }

    static Set<Variable> union(Collection<Variable> some, Collection<Variable> more) {
        Set<Variable> union = new LinkedHashSet<>(some);
        union.addAll(more);
        return union;
    }

    static Set<Variable> without(Collection<Variable> some, Collection<Variable> left) {
        Set<Variable> rest = new LinkedHashSet<>(some);
        left.forEach(rest::remove);
        return rest;
    }

    /** The owners of what a statement's own expressions read. */
    Set<Variable> read(Statement statement) {
        return borrowing.owners(Trees.expressions(statement).stream()
                .flatMap(held -> Trees.free(held).stream())
                .toList());
    }

    static List<Variable> written(Statement statement) {
        return statement instanceof Statement.Assign assign ? List.of(assign.target()) : Trees.introduced(statement);
    }

    Set<Variable> before(List<Statement> statements, Set<Variable> after) {
        Set<Variable> live = after;
        for (int at = statements.size() - 1; at >= 0; at--) {
            live = before(statements.get(at), live);
        }
        return live;
    }

    Set<Variable> before(Statement statement, Set<Variable> after) {
        if (statement instanceof Statement.If choice) {
            return union(read(choice), union(before(choice.then(), after), before(choice.otherwise(), after)));
        } else if (statement instanceof Statement.While loop) {
            return before(loop.head(), atTest(loop, loop.body(), after));
        } else if (statement instanceof Statement.For loop) {
            return atTest(loop, loop.body(), after);
        }
        return union(without(after, written(statement)), read(statement));
    }

    /** One pass over the body is enough: what a second would add was live at the first. */
    private Set<Variable> atTest(Statement loop, List<Statement> body, Set<Variable> after) {
        return union(union(after, read(loop)), before(body, Set.of()));
    }
}
