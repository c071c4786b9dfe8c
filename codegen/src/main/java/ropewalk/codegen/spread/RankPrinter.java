package ropewalk.codegen.spread;

import ropewalk.codegen.dropin.Prelude;
import ropewalk.codegen.dropin.RegionPrinter;
import ropewalk.codegen.dropin.UserNames;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.Lowered;
import ropewalk.ir.Statement;

/** Prints loops that one rank runs in order, for the user's C file. */
class RankPrinter extends RegionPrinter {
    RankPrinter(UserNames names, Lowered code, Lines lines, Prelude prelude) {
        super(names, code, lines, prelude);
    }

    /** The file is not compiled for OpenMP, so another hint stands for its directive. */
    @Override
    protected void directives(Statement.For loop) {
        markOf(loop)
                .filter(mark -> mark.vector() && mark.accumulators().isEmpty())
                .ifPresent(mark -> lines.whole("RW_INDEPENDENT", origin()));
    }
}
