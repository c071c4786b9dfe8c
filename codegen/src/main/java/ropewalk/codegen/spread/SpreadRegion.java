package ropewalk.codegen.spread;

import java.util.List;
import java.util.Map;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;

/**
 * The code of one distributed region, with dense arrays.
 *
 * @param site what rank 0 runs in the region's place, in the user's variables
 * @param routines each after those that it calls. The last has no parameters, and is what the other ranks run.
 * @param declarations of the routines' arrays and of their copies of the user's scalars
 */
record SpreadRegion(
        List<Statement> site,
        List<Routine> routines,
        Map<Variable, Declaration> declarations,
        Map<Variable, LoopMark> marks) {
    Routine service() {
        return routines.get(routines.size() - 1);
    }
}
