package ropewalk.codegen.loops;

import java.util.List;
import java.util.function.Function;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;

/** The loop passes, in their order. */
public final class LoopOptimiser {
    private LoopOptimiser() {}

    public static List<Statement> optimise(List<Statement> body, Operands operands) {
        return onLoops(
                onLoops(body, Interchange::apply),
                loop -> InnerLoop.rewrite(loop, inner -> Splitting.apply(inner, operands)));
    }

    private static List<Statement> onLoops(List<Statement> body, Function<Statement.For, List<Statement>> pass) {
        return Rewrite.statements(
                body, statement -> statement instanceof Statement.For loop ? pass.apply(loop) : List.of(statement));
    }
}
