package ropewalk.spread;

import java.util.List;
import java.util.Optional;
import ropewalk.ir.Variable;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Share;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Condition;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;

/** Finds the slices of an array that a rank other than 0 touches, so that it need hold no others. */
public final class Windows {
    private Windows() {}

    /** The parameter that holds the first virtual processor that the rank has along an axis of a template. */
    public static String first(int template, int axis) {
        return Share.bound("first" + template, axis);
    }

    public static String last(int template, int axis) {
        return Share.bound("last" + template, axis);
    }

    /** The values of one subscript, and perhaps some more. Empty if a rank's one block of each template does not decide them. */
    public static Optional<IntegerSet> along(int subscript, Variable array, Distribution distribution) {
        Memory memory = distribution.scop().memoryOf(array);
        if (!memory.pitches().isEmpty()) {
            return Optional.empty();
        }
        try {
            Condition touched = Condition.FALSE;
            for (Phase phase : distribution.phases()) {
                if (distribution.stepOf(phase).runners() instanceof Holder.Blocks blocks) {
                    Condition here = touchedIn(phase, array, distribution);
                    if (!here.isFalse() && !keepsToOneBlock(phase, array, blocks, distribution)) {
                        return Optional.empty();
                    }
                    Share own =
                            Share.between("first" + blocks.template(), "last" + blocks.template(), blocks.dimensions());
                    touched = touched.or(here.and(Axes.SENDER.in(own)).exists(Axes.SENDER.names(blocks.dimensions())));
                }
            }
            return Optional.of(Axes.ELEMENT.along(subscript, memory.rank(), touched));
        } catch (BudgetExceeded tooHard) {
            return Optional.empty();
        }
    }

    /** Every rank holds the total of a reduction, whether or not it has terms of it. */
    private static boolean keepsToOneBlock(
            Phase phase, Variable array, Holder.Blocks blocks, Distribution distribution) {
        return distribution.templates().get(blocks.template()).mapping() instanceof Mapping.Block
                && !phase.isWalk()
                && phase.reductions().stream()
                        .noneMatch(reduction -> reduction.variable().equals(array));
    }

    private static Condition touchedIn(Phase phase, Variable array, Distribution distribution) {
        List<String> element =
                Axes.ELEMENT.names(distribution.scop().memoryOf(array).rank());
        Condition touched = Condition.FALSE;
        for (Placement placement : phase.placements()) {
            Instruction certain = distribution.scop().instructions().stream()
                    .filter(instruction -> DataFlow.isSame(instruction, placement.instruction()))
                    .findFirst()
                    .orElseThrow();
            List<String> instance = Axes.WRITER.names(certain.depth());
            for (Access access : certain.accesses()) {
                if (access.array().equals(array)) {
                    touched = touched.or(Condition.of(access.elements(), instance, element)
                            .and(placement.asWriter())
                            .exists(Lists.concat(instance, Axes.TIME.names(phase.depth()))));
                }
            }
        }
        return touched;
    }
}
