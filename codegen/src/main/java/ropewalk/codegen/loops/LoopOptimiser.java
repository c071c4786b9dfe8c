package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;

/** The loop passes, in their order. */
public final class LoopOptimiser {
    private LoopOptimiser() {}

    public static List<Statement> optimise(List<Statement> body, Operands operands) {
        return Rewrite.statements(
                reordered(Sharing.apply(body), operands),
                statement -> statement instanceof Statement.For loop
                        ? InnerLoop.rewrite(loop, inner -> Splitting.apply(inner, operands))
                        : List.of(statement));
    }

    /** Gives each nest, from the outside in, to the first pass that can make its iterations advance together. */
    private static List<Statement> reordered(List<Statement> block, Operands operands) {
        List<Statement> out = new ArrayList<>();
        for (Statement statement : block) {
            Optional<List<Statement>> changed =
                    statement instanceof Statement.For loop ? reordered(loop, operands) : Optional.empty();
            out.addAll(changed.orElseGet(
                    () -> List.of(Rewrite.blocks(statement, inner -> reordered(inner, operands)))));
        }
        return out;
    }

    private static Optional<List<Statement>> reordered(Statement.For loop, Operands operands) {
        return Blocking.apply(loop, operands)
                .or(() -> Interchange.apply(loop))
                .or(() -> Chain.of(loop)
                        .flatMap(chain -> (operands == Operands.AS_THEY_LIE
                                        ? Lanes.apply(chain)
                                        : Optional.<List<Statement>>empty())
                                .or(() -> Interleaving.apply(chain))));
    }
}
