package ropewalk.codegen.dropin;

import java.util.stream.Collectors;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.SetLowering;
import ropewalk.ir.Statement;

/** Deals parallel loops to OpenMP's threads, which are forked once for all the rounds of a loop around them. */
final class OpenMpPrinter extends TeamPrinter {
    private final SetLowering sets;

    OpenMpPrinter(UserNames names, Lowered code, Lines lines, Prelude prelude, SetLowering sets) {
        super(names, code, lines, prelude);
        this.sets = sets;
    }

    @Override
    String once() {
        return "omp single";
    }

    @Override
    protected void statement(Statement statement) {
        if (!isInFrame()
                && statement instanceof Statement.For loop
                && !isParallel(loop)
                && parallelLoops(loop).findAny().isPresent()
                && canFrame(loop.body(), true)) {
            pragma("omp parallel if (" + worthwhile(loop) + ")");
            printing(true, () -> super.statement(loop));
        } else {
            super.statement(statement);
        }
    }

    @Override
    protected void directives(Statement.For loop) {
        if (!isParallel(loop)) {
            super.directives(loop);
            return;
        }
        LoopMark mark = markOf(loop).orElseThrow();
        String clauses = (mark.vector() ? " simd" : "") + " schedule(" + Workload.dealing(loop, mark, code) + ")"
                + reductions(mark);
        pragma(
                isInFrame()
                        ? "omp for" + clauses
                        : "omp parallel for" + clauses + " if (" + (mark.vector() ? "parallel: " : "")
                                + worthwhile(loop) + ")");
    }

    private String worthwhile(Statement.For loop) {
        adopt(Workload.GRAIN, prelude.use(Helper.GRAIN));
        return parallelLoops(loop)
                .map(mark -> text(Workload.isWorthwhile(mark, sets)))
                .distinct()
                .collect(Collectors.joining(" || "));
    }
}
