package ropewalk.codegen;

import ropewalk.codegen.loops.LoopOptimiser;
import ropewalk.codegen.loops.Operands;
import ropewalk.codegen.ownership.Ownership;
import ropewalk.ir.Program;

/** The passes that come before every printer. */
public final class Passes {
    private Passes() {}

    /** A program with no foralls, whose loops are optimised and whose owners are counted. */
    public static Program prepare(Program program, Options options, Operands operands) {
        Program expanded =
                program.map(routine -> routine.with(ForallExpansion.expand(routine.body()), routine.results()));
        return Ownership.count(expanded, body -> options.plain() ? body : LoopOptimiser.optimise(body, operands))
                .map(Tidying::tidy);
    }
}
