package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.ir.Exprs;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Runs the inner loops of a few iterations as one, so that the processor has work while each waits for its last
 * rounding. Loops with a test run together for as long as all go on, and then each finishes alone.
 */
final class Interleaving {
    private static final int WAYS = 4;

    private Interleaving() {}

    static Optional<List<Statement>> apply(Chain chain) {
        InnerLoop outer = chain.outer();
        boolean rounds =
                Trees.assigned(List.of(chain.inner())).stream().anyMatch(carried -> Exprs.isFloating(carried.type()));
        if (!rounds
                || (chain.inner() instanceof Statement.For inner
                        && !(InnerLoop.isCounted(inner)
                                && outer.isSteady(inner.low())
                                && outer.isSteady(inner.high())))) {
            return Optional.empty();
        }
        String name = outer.index().name();
        Variable rest = new Variable(name + "Rest", Type.Scalar.LONG);
        return Optional.of(List.of(
                new Statement.Comment(
                        "Take " + name + " " + WAYS + " at a time, with their inner loops side by side.", Span.NONE),
                new Statement.Let(rest, Strips.rest(outer.low(), outer.high(), WAYS)),
                Strips.over(name, outer.low(), Exprs.add(rest, -1), WAYS, first -> together(chain, first)),
                Strips.over(
                        name,
                        rest,
                        outer.high(),
                        1,
                        index -> Rewrite.copy(Trees.substitute(outer.body(), Map.of(outer.index(), index))))));
    }

    private static List<Statement> together(Chain chain, Variable first) {
        List<Chain> ways = IntStream.range(0, WAYS)
                .mapToObj(way -> chain.at(Exprs.add(first, way)))
                .toList();
        List<Statement> statements = new ArrayList<>();
        ways.forEach(way -> statements.addAll(way.prefix()));
        statements.addAll(Rewrite.copy(
                List.of(chain.inner() instanceof Statement.For counted ? counted(counted, ways) : tested(ways))));
        for (Chain way : ways) {
            if (way.inner() instanceof Statement.While) {
                statements.add(way.inner());
            }
            statements.addAll(way.suffix());
        }
        return statements;
    }

    private static Statement counted(Statement.For inner, List<Chain> ways) {
        List<Statement> body = new ArrayList<>();
        for (Chain way : ways) {
            Statement.For own = (Statement.For) way.inner();
            body.addAll(Trees.substitute(own.body(), Map.of(own.index(), inner.index())));
        }
        return new Statement.For(inner.index(), inner.low(), inner.high(), 1, body);
    }

    private static Statement tested(List<Chain> ways) {
        List<Statement.While> loops =
                ways.stream().map(way -> (Statement.While) way.inner()).toList();
        return new Statement.While(
                loops.stream().flatMap(loop -> loop.head().stream()).toList(),
                loops.stream()
                        .map(Statement.While::condition)
                        .reduce(Exprs::and)
                        .orElseThrow(),
                loops.stream().flatMap(loop -> loop.body().stream()).toList(),
                loops.get(0).span());
    }
}
