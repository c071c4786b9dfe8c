package ropewalk.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/**
 * Turns one statement per node back into expression trees. An unnamed value that is used once moves to its use, but
 * never into a loop, and never to where its fault could be skipped.
 */
final class Folding {
    /** Larger trees would be unreadable, and every pass recurses over them. */
    private static final int LARGEST_TREE = 120;

    private final Temporaries temporaries;
    private final Map<Variable, Integer> uses = new HashMap<>();
    private final Map<Variable, Expr> waiting = new HashMap<>();
    private final Set<Variable> folded = new HashSet<>();

    private Folding(Temporaries temporaries) {
        this.temporaries = temporaries;
    }

    /** Folds a block in which no statement assigns a variable that an earlier one has read. */
    static Block fold(Block block, Temporaries temporaries) {
        return new Folding(temporaries).fold(block);
    }

    private Block fold(Block block) {
        List<Statement> statements = new ArrayList<>();
        for (Statement statement : withoutUnused(block)) {
            Statement rebuilt = foldInto(statement);
            statements.add(rebuilt);
            if (rebuilt instanceof Statement.Let let && mayMove(let)) {
                waiting.put(let.target(), let.value());
            }
        }
        List<Expr> values =
                block.values().stream().map(value -> foldInto(value, false)).toList();
        statements.removeIf(statement -> statement instanceof Statement.Let let && folded.contains(let.target()));
        return new Block(List.copyOf(statements), values);
    }

    /** Drops harmless values that nothing uses, and counts the uses of the rest. */
    private Deque<Statement> withoutUnused(Block block) {
        block.values().stream().flatMap(Trees::subexpressions).forEach(this::count);
        Deque<Statement> kept = new ArrayDeque<>();
        for (int i = block.statements().size() - 1; i >= 0; i--) {
            Statement statement = block.statements().get(i);
            if (!(statement instanceof Statement.Let let
                    && !uses.containsKey(let.target())
                    && Exprs.isHarmless(let.value()))) {
                kept.addFirst(statement);
                Trees.subexpressions(List.of(statement)).forEach(this::count);
            }
        }
        return kept;
    }

    private void count(Expr part) {
        if (part instanceof Variable variable) {
            uses.merge(variable, 1, Integer::sum);
        }
    }

    private boolean mayMove(Statement.Let let) {
        return temporaries.isFoldable(let.target()) && uses.getOrDefault(let.target(), 0) == 1 && isSmall(let.value());
    }

    static boolean isSmall(Expr tree) {
        return Trees.subexpressions(tree).count() <= LARGEST_TREE;
    }

    private Statement foldInto(Statement statement) {
        if (statement instanceof Statement.Forall loop) {
            return new Statement.Forall(
                    loop.index(),
                    foldInto(loop.low(), false),
                    foldInto(loop.high(), false),
                    loop.body(),
                    loop.results(),
                    loop.span());
        }
        return statement instanceof Statement.While
                ? statement
                : Rewrite.expressions(statement, held -> foldInto(held, false));
    }

    private Expr foldInto(Expr expression, boolean conditional) {
        if (expression instanceof Variable variable) {
            Expr value = waiting.get(variable);
            if (value != null && (!conditional || Exprs.isHarmless(value))) {
                folded.add(variable);
                return value;
            }
        } else if (expression instanceof Expr.Apply choice && Exprs.is(choice, Primitive.CHOOSE)) {
            return choice.with(List.of(
                    foldInto(choice.operand(0), conditional),
                    foldInto(choice.operand(1), true),
                    foldInto(choice.operand(2), true)));
        }
        return Rewrite.operands(expression, operand -> foldInto(operand, conditional));
    }
}
