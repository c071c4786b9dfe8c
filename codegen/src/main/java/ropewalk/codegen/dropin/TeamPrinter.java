package ropewalk.codegen.dropin;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.codegen.scop.Lowered;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;

/**
 * Prints code in which one construct spans several parallel loops. Inside it, the loops and tests around those are the
 * frame, which touches no data, and all else is set apart to run once.
 */
abstract class TeamPrinter extends RegionPrinter {
    private final Set<Variable> written;
    private boolean inFrame;

    TeamPrinter(UserNames names, Lowered code, Lines lines, Prelude prelude) {
        super(names, code, lines, prelude);
        written = Trees.assigned(code.statements());
    }

    /** The directive before statements that run once. */
    abstract String once();

    final boolean isInFrame() {
        return inFrame;
    }

    final void printing(boolean frame, Runnable print) {
        boolean outside = inFrame;
        inFrame = frame;
        print.run();
        inFrame = outside;
    }

    final boolean isParallel(Statement statement) {
        return markOf(statement).filter(LoopMark::parallel).isPresent();
    }

    final Stream<LoopMark> parallelLoops(Statement statement) {
        return Trees.statements(List.of(statement))
                .flatMap(inner -> markOf(inner).stream())
                .filter(LoopMark::parallel);
    }

    private boolean isFrame(Statement statement) {
        return statement instanceof Statement.Let
                || parallelLoops(statement).findAny().isPresent();
    }

    /** Whether a block has no variables that the whole team would have to share. */
    final boolean canFrame(List<Statement> block, boolean mayRead) {
        for (int at = 0; at < block.size(); at++) {
            Statement statement = block.get(at);
            if (statement instanceof Statement.Declare) {
                return false;
            } else if (statement instanceof Statement.Let let) {
                // What is read just before a parallel loop cannot change until the barrier at its end.
                boolean leadsIn = block.stream()
                        .skip(at)
                        .dropWhile(Statement.Let.class::isInstance)
                        .limit(1)
                        .anyMatch(this::isParallel);
                if (!(mayRead && leadsIn) && (!Exprs.isHarmless(let.value()) || Trees.reads(let.value(), written))) {
                    return false;
                }
            } else if (isFrame(statement)
                    && !isParallel(statement)
                    && !Trees.blocks(statement).stream().allMatch(inner -> canFrame(inner, mayRead))) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected void statements(List<Statement> block) {
        if (!inFrame) {
            super.statements(block);
            return;
        }
        int at = 0;
        while (at < block.size()) {
            List<Statement> alone =
                    block.stream().skip(at).takeWhile(next -> !isFrame(next)).toList();
            if (alone.isEmpty()) {
                statement(block.get(at));
            } else {
                pragma(once());
                lines.open("", Span.NONE);
                printing(false, () -> block(alone));
                lines.close("", Span.NONE);
            }
            at += Math.max(1, alone.size());
        }
    }

    @Override
    protected void loopBody(Statement.For loop, List<Statement> body) {
        printing(inFrame && !isParallel(loop), () -> statements(body));
    }
}
