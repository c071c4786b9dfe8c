package ropewalk.codegen.ownership;

import static ropewalk.codegen.ownership.Liveness.union;
import static ropewalk.codegen.ownership.Liveness.without;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * Inserts retains and releases, working backwards. A variable that is taken for the last time hands over its count; one
 * that is needed again is retained first; one that dies in any other way is released at once.
 */
final class Counting {
    private final Taking taking;
    private final Borrowing borrowing;
    private final Liveness liveness;

    Counting(Taking taking, Borrowing borrowing) {
        this.taking = taking;
        this.borrowing = borrowing;
        this.liveness = new Liveness(borrowing);
    }

    List<Statement> count(Routine routine) {
        Set<Variable> returned = new LinkedHashSet<>();
        List<Statement> repeated = new ArrayList<>();
        for (Variable result : Taking.counted(routine.results())) {
            if (!returned.add(result)) {
                repeated.add(perform(Primitive.RETAIN, result));
            }
        }
        List<Variable> owned =
                routine.parameters().stream().filter(borrowing::owns).toList();
        List<Statement> body = branch(owned, routine.body(), returned);
        body.addAll(repeated);
        return body;
    }

    /** A block that is entered with some variables live, of which it releases first those that it has no use for. */
    private List<Statement> branch(Collection<Variable> entering, List<Statement> block, Set<Variable> after) {
        Deque<List<Statement>> counted = new ArrayDeque<>();
        Set<Variable> live = after;
        for (int at = block.size() - 1; at >= 0; at--) {
            Set<Variable> before = liveness.before(block.get(at), live);
            counted.addFirst(statement(block.get(at), before, live));
            live = before;
        }
        List<Statement> statements = releases(without(entering, live));
        counted.forEach(statements::addAll);
        return statements;
    }

    private List<Statement> statement(Statement statement, Set<Variable> before, Set<Variable> after) {
        if (statement instanceof Statement.If) {
            return List.of(Rewrite.blocks(statement, arm -> branch(before, arm, after)));
        } else if (statement instanceof Statement.For) {
            List<Statement> counted = releases(without(before, after));
            counted.add(0, Rewrite.blocks(statement, body -> branch(before, body, before)));
            return counted;
        } else if (statement instanceof Statement.While loop) {
            return whileLoop(loop, before, after);
        }
        return statement instanceof Statement.Declare ? List.of(statement) : simple(statement, after);
    }

    private List<Statement> whileLoop(Statement.While loop, Set<Variable> before, Set<Variable> after) {
        Set<Variable> atTest = union(union(after, liveness.read(loop)), liveness.before(loop.body(), before));
        List<Statement> head = branch(before, loop.head(), atTest);
        Set<Variable> dying = without(atTest, after);
        Set<Variable> outer = without(dying, Trees.bound(loop.head()));
        Expr condition = loop.condition();
        if (outer.size() < dying.size()) {
            // The head's own variables are out of scope after the loop, so they are released on the way out.
            Variable again = new Variable("again", Type.Scalar.BOOLEAN);
            head.add(new Statement.Let(again, condition));
            head.add(new Statement.If(Exprs.not(again), releases(without(dying, outer)), List.of()));
            condition = again;
        }
        List<Statement> counted = releases(outer);
        counted.add(0, new Statement.While(head, condition, branch(atTest, loop.body(), before), loop.span()));
        return counted;
    }

    private List<Statement> simple(Statement statement, Set<Variable> after) {
        List<Variable> written =
                Liveness.written(statement).stream().filter(borrowing::owns).toList();
        Set<Variable> dying = without(liveness.read(statement), without(after, written));
        Set<Variable> lent = borrowing.owners(taking.borrowedBy(statement));
        List<Variable> taken = taking.takenBy(statement);
        boolean ownsProjection =
                statement instanceof Statement.Let let && !written.isEmpty() && !Flattening.makes(let.value());
        if (ownsProjection && ((Statement.Let) statement).value() instanceof Variable alias) {
            taken = List.of(alias);
            ownsProjection = false;
        }

        List<Statement> counted = new ArrayList<>();
        for (Variable variable : taken) {
            if (lent.contains(variable) || !dying.remove(variable)) {
                counted.add(perform(Primitive.RETAIN, variable));
            }
        }
        if (statement instanceof Statement.Assign assign && dying.remove(assign.target())) {
            Variable next = new Variable(assign.target().name(), assign.target().type());
            counted.add(new Statement.Let(next, assign.value()));
            counted.add(perform(Primitive.RELEASE, assign.target()));
            counted.add(new Statement.Assign(assign.target(), next));
        } else {
            counted.add(statement);
        }
        if (ownsProjection) {
            counted.add(perform(Primitive.RETAIN, written.get(0)));
        }
        counted.addAll(releases(union(dying, without(written, after))));
        return counted;
    }

    private static List<Statement> releases(Set<Variable> variables) {
        return variables.stream()
                .map(variable -> perform(Primitive.RELEASE, variable))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static Statement perform(Primitive primitive, Variable variable) {
        return new Statement.Perform(Expr.Apply.of(primitive, Type.Scalar.NULL, variable));
    }
}
