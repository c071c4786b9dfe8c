package ropewalk.regions;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jgrapht.alg.util.UnionFind;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;

/**
 * The instructions that pass values to each other through one variable. No value passes between two live ranges, nor
 * between two iterations of the loops that one is private to.
 *
 * @param instructions in the order of the source
 * @param loops that it is private to, outermost first; at least one
 */
public record LiveRange(Memory memory, List<Instruction> instructions, List<ScopLoop> loops) {
    public Variable variable() {
        return memory.declaration().variable();
    }

    /** Those of a variable that take in no value from before the region. */
    static List<LiveRange> of(Dependences dependences, Memory memory) {
        Variable variable = memory.declaration().variable();
        List<Instruction> users = dependences.scop().instructions().stream()
                .filter(instruction ->
                        !Iterations.accesses(List.of(instruction), variable).isEmpty())
                .toList();
        UnionFind<Instruction> joined = new UnionFind<>(new LinkedHashSet<>(users));
        List<Dependence> flows = Iterations.accesses(users, variable).stream()
                .filter(access -> !access.writes())
                .flatMap(read -> dependences.sourcesOf(read).stream())
                .toList();
        flows.forEach(flow -> joined.union(flow.source(), flow.sink()));
        List<LiveRange> ranges = new ArrayList<>();
        for (List<Instruction> group : users.stream()
                .collect(Collectors.groupingBy(joined::find, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            int depth = flows.stream()
                    .filter(flow -> group.contains(flow.sink()))
                    .mapToInt(Dependence::level)
                    .reduce(group.get(0).depth(), Math::min);
            if (depth > 0
                    && (memory.life() == Memory.Life.TEMPORARY
                            || Iterations.accesses(group, variable).stream()
                                    .allMatch(access -> access.writes()
                                            || dependences.liveIn(access).isEmpty()))) {
                ranges.add(new LiveRange(
                        memory, List.copyOf(group), group.get(0).loops().subList(0, depth)));
            }
        }
        return ranges;
    }

    /** All instructions from its first to its last. */
    List<Instruction> within(Scop scop) {
        List<Instruction> all = scop.instructions();
        return all.subList(
                all.indexOf(instructions.get(0)), all.indexOf(instructions.get(instructions.size() - 1)) + 1);
    }

    List<Access> accesses() {
        return Iterations.accesses(instructions, variable());
    }
}
