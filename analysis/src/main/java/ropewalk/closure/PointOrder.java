package ropewalk.closure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;

/** The order of the loops within a tile. Loops that it leaves out follow in the order of the source. */
final class PointOrder {
    private PointOrder() {}

    /** The loops that the user names, as far as they are in the graph. */
    static List<Level> named(InstanceGraph graph, List<String> names) {
        List<Instruction> deepestFirst = graph.instructions().stream()
                .sorted(Comparator.comparingInt(Instruction::depth).reversed())
                .toList();
        return names.stream()
                .flatMap(name -> deepestFirst.stream()
                        .flatMap(instruction -> instruction.loops().stream())
                        .filter(loop -> loop.name().equals(name))
                        .limit(1))
                .map(loop -> Level.points(loop.depth()))
                .toList();
    }

    /**
     * Puts innermost the loop along which the deepest instructions jump least in memory, unless the correction would
     * move their own instances: that would pile them up again in the order of the source.
     */
    static List<Level> forLocality(Scop scop, InstanceGraph graph) {
        int depth = graph.depth();
        if (depth < 2) {
            return List.of();
        }
        List<Instruction> deepest = graph.deepest();
        List<Level> levels = new ArrayList<>(Level.original(depth));
        Level innermost = Collections.min(
                levels,
                Comparator.<Level>comparingLong(level -> jumps(scop, deepest, level.depth()))
                        .thenComparingInt(level -> -level.depth()));
        if (innermost.depth() == depth - 1) {
            return List.of();
        }
        levels.remove(innermost);
        levels.add(innermost);
        Nesting trial = new Nesting();
        trial.sequential(graph.relax(), levels);
        return Collections.disjoint(trial.moved(), deepest) ? levels : List.of();
    }

    /** Puts blocks before the last level but one, if the deepest instructions write the same element all along it. */
    static List<Level> jammed(InstanceGraph graph, List<Level> levels) {
        if (levels.size() < 2) {
            return levels;
        }
        int depth = levels.get(levels.size() - 2).depth();
        boolean accumulates = graph.deepest().stream()
                .allMatch(instruction -> instruction.accesses().stream()
                        .filter(Access::writes)
                        .flatMap(write -> write.subscripts().stream())
                        .allMatch(subscript -> subscript.isPresent()
                                && subscript
                                                .get()
                                                .coefficient(instruction
                                                        .domain()
                                                        .dimensions()
                                                        .get(depth))
                                        == 0));
        List<Level> all = new ArrayList<>(levels);
        if (accumulates) {
            all.add(levels.size() - 2, new Level(depth, Jam.BLOCK, false));
        }
        return all;
    }

    /** How many accesses leave their row when the loop takes a step. */
    private static long jumps(Scop scop, List<Instruction> instructions, int depth) {
        long jumps = 0;
        for (Instruction instruction : instructions) {
            String counter = instruction.domain().dimensions().get(depth);
            for (Access access : instruction.accesses()) {
                List<Optional<Affine>> subscripts =
                        scop.memoryOf(access.array()).declaration().slowestFirst(access.subscripts());
                if (subscripts.stream()
                        .limit(Math.max(0, subscripts.size() - 1))
                        .flatMap(Optional::stream)
                        .anyMatch(subscript -> subscript.coefficient(counter) != 0)) {
                    jumps++;
                }
            }
        }
        return jumps;
    }
}
