package ropewalk.codegen;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Removes the copies that single assignment needed and a reader would not write. It runs after owners are counted. */
final class Tidying {
    private Tidying() {}

    static Routine tidy(Routine routine) {
        List<Statement> body = new ArrayList<>(block(routine.body(), variablesOf(routine.results())));
        List<Expr> results = new ArrayList<>(routine.results());
        for (int k = results.size() - 1; k >= 0; k--) {
            List<Expr> others = new ArrayList<>(results);
            others.remove(k);
            results.set(k, takeLast(body, results.get(k), variablesOf(others)));
        }
        return routine.with(body, results);
    }

    private static Set<Variable> variablesOf(List<Expr> expressions) {
        Set<Variable> variables = new HashSet<>();
        expressions.forEach(expression -> variables.addAll(Trees.free(expression)));
        return variables;
    }

    /** If the last statement only names this value, removes it and gives the value's expression. */
    private static Expr takeLast(List<Statement> statements, Expr value, Set<Variable> neededElsewhere) {
        int last = statements.size() - 1;
        if (last >= 0
                && statements.get(last) instanceof Statement.Let let
                && let.target().equals(value)
                && !neededElsewhere.contains(let.target())
                && Trees.subexpressions(let.value()).noneMatch(Tidying::takesOver)) {
            statements.remove(last);
            return let.value();
        }
        return value;
    }

    /** Results are evaluated in no set order, so one that may change an array in place stays a statement. */
    private static boolean takesOver(Expr part) {
        return part instanceof Expr.Apply apply
                && (!(apply.operation() instanceof Primitive primitive) || primitive.constructs())
                && apply.operands().stream().anyMatch(operand -> Exprs.isCounted(operand.type()));
    }

    private static List<Statement> block(List<Statement> statements, Set<Variable> neededAfter) {
        List<Statement> block = new ArrayList<>(statements);
        for (int at = block.size() - 1; at >= 0; at--) {
            if (block.get(at) instanceof Statement.Assign copy
                    && copy.value() instanceof Variable source
                    && !neededAfter.contains(source)) {
                coalesce(block, at, copy.target(), source);
            }
        }
        block.removeIf(statement ->
                statement instanceof Statement.Assign copy && copy.target().equals(copy.value()));
        block.replaceAll(Tidying::within);
        return declareLate(block);
    }

    private static Statement within(Statement statement) {
        if (statement instanceof Statement.While loop) {
            Set<Variable> inBody = Trees.mentioned(loop.body());
            Set<Variable> needed = new HashSet<>(inBody);
            needed.addAll(Trees.free(loop.condition()));
            List<Statement> head = new ArrayList<>(block(loop.head(), needed));
            sinkTest(head, loop.condition());
            Expr condition = takeLast(head, loop.condition(), inBody);
            return new Statement.While(head, condition, block(loop.body(), Set.of()), loop.span());
        }
        return Rewrite.blocks(statement, inner -> block(inner, Set.of()));
    }

    /** Moves a loop's test to the end of its head, if it compares scalars that nothing on the way changes. */
    private static void sinkTest(List<Statement> head, Expr condition) {
        for (int at = 0; at < head.size(); at++) {
            if (head.get(at) instanceof Statement.Let test && test.target().equals(condition)) {
                List<Statement> rest = head.subList(at + 1, head.size());
                if (Exprs.isHarmless(test.value())
                        && Trees.free(test.value()).stream().allMatch(read -> read.type() instanceof Type.Scalar)
                        && !Trees.reads(test.value(), Trees.assigned(rest))
                        && !Trees.free(rest).contains(test.target())) {
                    head.add(head.remove(at));
                }
                return;
            }
        }
    }

    /** Computes a value directly in the variable that it is copied to, if that has no other use meanwhile. */
    private static void coalesce(List<Statement> block, int copyAt, Variable target, Variable source) {
        int from = copyAt - 1;
        while (from >= 0 && !Trees.introduced(block.get(from)).contains(source)) {
            from--;
        }
        if (from < 0
                || block.get(from) instanceof Statement.Call
                || Trees.mentioned(block.subList(from + 1, copyAt)).contains(target)
                || Trees.mentioned(block.subList(copyAt + 1, block.size())).contains(source)) {
            return;
        }
        List<Statement> range = block.subList(from, copyAt + 1);
        List<Statement> renamed = new ArrayList<>(Rewrite.rename(range, Map.of(source, target)));
        Statement nothing = new Statement.Assign(target, target);
        renamed.set(
                0, renamed.get(0) instanceof Statement.Let let ? new Statement.Assign(target, let.value()) : nothing);
        if (renamed.remove(new Statement.Declare(target))) {
            renamed.add(0, new Statement.Declare(target));
        }
        Collections.copy(range, renamed);
    }

    /** Moves each declaration down to the first statement that mentions its variable. */
    private static List<Statement> declareLate(List<Statement> block) {
        List<Statement> moved = new ArrayList<>();
        List<Statement.Declare> waiting = new ArrayList<>();
        for (Statement statement : block) {
            if (statement instanceof Statement.Declare declare) {
                waiting.add(declare);
                continue;
            }
            if (!waiting.isEmpty()) {
                Set<Variable> mentioned = Trees.mentioned(List.of(statement));
                waiting.stream()
                        .filter(declare -> mentioned.contains(declare.target()))
                        .forEach(moved::add);
                waiting.removeIf(declare -> mentioned.contains(declare.target()));
            }
            moved.add(statement);
        }
        moved.addAll(waiting);
        return moved;
    }
}
