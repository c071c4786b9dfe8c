package ropewalk.spread;

import java.util.List;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Exprs;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.sets.Condition;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;

/** Tells the accesses to a reduction's total from the others. To the rest of the region, rank 0 makes them all. */
final class Reductions {
    private Reductions() {}

    static boolean isTotal(List<Reduction> reductions, Instruction instruction, Access access) {
        return reductions.stream().anyMatch(reduction -> isTotal(reduction, instruction, access));
    }

    private static boolean isTotal(Reduction reduction, Instruction instruction, Access access) {
        return access.array().equals(reduction.variable())
                && reduction.updates().stream().anyMatch(update -> DataFlow.isSame(update, instruction))
                && instruction.accesses().stream()
                        .anyMatch(write -> write.writes() && Exprs.same(write.cell(), access.cell()));
    }

    /** The element that holds the total in a run of the phase; none if the run makes no update. */
    static IntegerSet total(Reduction reduction, Phase phase, DataFlow flow) {
        Condition cells = Condition.FALSE;
        for (Placement placement : phase.placements()) {
            Instruction update = placement.instruction();
            for (Access access : flow.accessesOf(update)) {
                if (access.writes() && isTotal(reduction, update, access)) {
                    if (!DataFlow.isAffine(access)) {
                        throw new Unspreadable("it is not known which element " + access.text() + " is");
                    }
                    cells = cells.or(placement
                            .asWriter()
                            .and(flow.touched(update, access, Axes.WRITER))
                            .exists(Lists.concat(
                                    Axes.WRITER.names(update.depth()), Axes.SENDER.names(phase.dimensions()))));
                }
            }
        }
        return cells.explicit().over(flow.element(reduction.variable()));
    }
}
