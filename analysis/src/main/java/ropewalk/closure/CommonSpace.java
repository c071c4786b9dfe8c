package ropewalk.closure;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import ropewalk.dependence.Dependence;
import ropewalk.schedule.OriginalOrder;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * One space for the instances of all a region's instructions, whose lexicographic order is the order of the source. A
 * point has an instruction's positions and signed counters in turn, padded with zeros. A position that is the same for
 * every instruction is left out. No name of the user's starts as these dimensions do.
 */
final class CommonSpace {
    private final List<String> dimensions = new ArrayList<>();
    private final Map<Instruction, Relation> embeddings = new LinkedHashMap<>();
    private final int depth;

    CommonSpace(List<Instruction> instructions) {
        depth = instructions.stream().mapToInt(Instruction::depth).max().orElse(0);
        List<Function<Instruction, Affine>> columns = new ArrayList<>();
        for (int at = 0; at <= depth; at++) {
            int level = at;
            Function<Instruction, Affine> position =
                    each -> Affine.of(level <= each.depth() ? each.position().get(level) : 0);
            if (instructions.stream().map(position).distinct().count() > 1) {
                dimensions.add("#position" + level);
                columns.add(position);
            }
            if (level < depth) {
                dimensions.add(counter(level));
                columns.add(
                        each -> level < each.depth() ? OriginalOrder.time(each).get(level) : Affine.of(0));
            }
        }
        for (Instruction instruction : instructions) {
            List<Affine> point =
                    columns.stream().map(column -> column.apply(instruction)).toList();
            embeddings.put(instruction, Relations.function(instruction.domain().dimensions(), point));
        }
    }

    static String counter(int depth) {
        return "#counter" + depth;
    }

    List<String> dimensions() {
        return dimensions;
    }

    /** The most loops that are around an instruction. */
    int depth() {
        return depth;
    }

    IntegerSet points(Instruction instruction) {
        return IntegerSet.empty(dimensions).union(embedding(instruction).apply(instruction.domain()));
    }

    /** The points that an instruction would have if its loops had no bounds. */
    IntegerSet anywhere(Instruction instruction) {
        return embedding(instruction).range();
    }

    Relation pairs(Dependence dependence) {
        return Relations.none(dimensions)
                .union(embedding(dependence.source())
                        .inverse()
                        .andThen(dependence.pairs())
                        .andThen(embedding(dependence.sink())));
    }

    /** From an instruction's counters to its points. */
    Relation embedding(Instruction instruction) {
        return Objects.requireNonNull(embeddings.get(instruction));
    }
}
