package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Swaps a loop with the reduction inside it, keeping one running total for each of its iterations. Every total still
 * takes its values in the same order, but neighbouring totals advance together, along rows and in vector instructions.
 * A program that has several faults in such a nest may meet another of them first.
 */
final class Interchange {
    private static final int MOST_STEPS = 4;

    private Interchange() {}

    static Optional<List<Statement>> apply(Statement.For outer) {
        return Sum.of(outer)
                .flatMap(sum -> swapped(sum)
                        .map(swapped -> List.of(new Statement.If(sum.outer().isLong(), swapped, List.of(outer)))));
    }

    private static Optional<List<Statement>> swapped(Sum sum) {
        Variable totals = new Variable(
                sum.total().name() + "s", new Type.ArrayOf(sum.total().type()));
        return advance(sum, totals).map(advance -> {
            List<Statement> swapped = new ArrayList<>();
            swapped.add(new Statement.Comment(
                    "Advance the totals for all " + sum.outer().index().name()
                            + " together. Each takes its values in the same order.",
                    Span.NONE));
            swapped.add(new Statement.Let(totals, sum.newTotals()));
            swapped.addAll(advance);
            swapped.add(sum.finish(totals));
            return Rewrite.copy(swapped);
        });
    }

    private static Optional<List<Statement>> advance(Sum sum, Variable totals) {
        Statement.For inner = sum.inner();
        if (sum.isNested()) {
            return Sum.of(across(sum, totals, inner.index(), 1))
                    .flatMap(Interchange::swapped)
                    .map(body -> List.of(new Statement.For(inner.index(), inner.low(), inner.high(), 1, body)));
        } else if (!pays(sum)) {
            return Optional.empty();
        }
        int steps = sum.stepsAtOnce(MOST_STEPS);
        String name = inner.index().name();
        Variable rest = new Variable(name + "Rest", Type.Scalar.LONG);
        List<Statement> advance = new ArrayList<>();
        if (steps > 1) {
            advance.add(new Statement.Let(rest, Strips.rest(inner.low(), inner.high(), steps)));
            advance.add(Strips.over(
                    name,
                    inner.low(),
                    Exprs.add(rest, -1),
                    steps,
                    first -> List.of(across(sum, totals, first, steps))));
        }
        advance.add(Strips.over(
                name,
                steps > 1 ? rest : inner.low(),
                inner.high(),
                1,
                first -> List.of(across(sum, totals, first, 1))));
        return Optional.of(advance);
    }

    private static Statement.For across(Sum sum, Variable totals, Expr first, int steps) {
        return sum.outer().copy(sum.outer().low(), sum.outer().high(), sum.steps(totals, first, steps));
    }

    /** The swapped loop must vectorise. Then it wins if the original walked down columns, or waited on each rounding. */
    private static boolean pays(Sum sum) {
        return sum.rowsRead(List.of()).stream()
                .anyMatch(row -> Exprs.isFloating(sum.total().type())
                        || Trees.reads(row, Set.of(sum.inner().index())));
    }
}
