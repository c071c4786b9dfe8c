package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;

/** The loop passes, in their order. */
public final class LoopOptimiser {
    private final Operands operands;

    private LoopOptimiser(Operands operands) {
        this.operands = operands;
    }

    public static List<Statement> optimise(List<Statement> body, Operands operands) {
        return Rewrite.statements(
                new LoopOptimiser(operands).reordered(Sharing.apply(body)),
                statement -> statement instanceof Statement.For loop
                                && InnerLoop.isCounted(loop)
                                && InnerLoop.isScalarWork(loop.body())
                        ? InnerLoop.rewrite(
                                loop,
                                inner -> Splitting.apply(
                                        inner,
                                        run -> Totals.apply(run, operands, part -> Hoisting.apply(part, operands))))
                        : List.of(statement));
    }

    /** Gives each nest, from the outside in, to the first pass that can make its iterations advance together. */
    private List<Statement> reordered(List<Statement> block) {
        List<Statement> out = new ArrayList<>();
        for (Statement statement : block) {
            if (statement instanceof Statement.For loop) {
                out.addAll(
                        hidesALoop(loop)
                                ? InnerLoop.rewrite(loop, outer -> Splitting.apply(outer, run -> reordered(run.loop())))
                                : reordered(loop));
            } else {
                out.add(Rewrite.blocks(statement, this::reordered));
            }
        }
        return out;
    }

    /** Whether a loop's only inner loops are under an if, such as a test for the border, that splitting may remove. */
    private static boolean hidesALoop(Statement.For loop) {
        return InnerLoop.isCounted(loop)
                && InnerLoop.isScalarWorkInLoops(loop.body())
                && !InnerLoop.isScalarWork(loop.body())
                && loop.body().stream().noneMatch(Statement.For.class::isInstance);
    }

    private List<Statement> reordered(Statement.For loop) {
        return Blocking.apply(loop, operands)
                .or(() -> Interchange.apply(loop))
                .or(() -> Columns.apply(loop, this::sideBySide))
                .orElseGet(() -> sideBySide(loop));
    }

    private List<Statement> sideBySide(Statement.For loop) {
        Optional<Chain> chain = Chain.of(loop);
        List<Statement> few =
                chain.flatMap(Interleaving::apply).orElseGet(() -> List.of(Rewrite.blocks(loop, this::reordered)));
        return chain.flatMap(ReadsAhead::of)
                .flatMap(ahead -> Lanes.apply(ahead.chain(), operands)
                        .map(many -> List.<Statement>of(new Statement.If(ahead.guard(), many, few))))
                .orElse(few);
    }
}
