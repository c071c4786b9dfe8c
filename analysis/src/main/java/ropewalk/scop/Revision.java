package ropewalk.scop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;

/** Builds a region that stands in for another, with other instructions and temporaries. */
public final class Revision {
    private Revision() {}

    /**
     * The instructions run in the order given, and their positions are made to say so. Memory that none of them touches
     * is dropped, and the rest is declared in the new region's unit, as are the given counters.
     */
    public static Scop of(
            Scop old, List<Instruction> instructions, Map<Variable, Memory> memory, List<Declaration> counters) {
        List<Instruction> placed = new ArrayList<>();
        instructions.forEach(instruction -> append(placed, instruction));
        Map<Variable, Memory> used = new LinkedHashMap<>(memory);
        used.keySet()
                .retainAll(placed.stream()
                        .flatMap(instruction -> instruction.accesses().stream())
                        .map(Access::array)
                        .toList());
        List<Declaration> added = Stream.concat(used.values().stream().map(Memory::declaration), counters.stream())
                .toList();
        return new Scop(
                old.id(),
                old.span(),
                old.unit().declaring(added),
                old.procedure(),
                old.steps(),
                old.parameters(),
                placed.stream()
                        .flatMap(instruction -> instruction.loops().stream())
                        .distinct()
                        .toList(),
                List.copyOf(placed),
                Collections.unmodifiableMap(used),
                old.assumptions(),
                old.overlaps(),
                old.epilogue(),
                old.notes());
    }

    private static void append(List<Instruction> instructions, Instruction next) {
        List<Integer> position = new ArrayList<>();
        if (!instructions.isEmpty()) {
            Instruction previous = instructions.get(instructions.size() - 1);
            int shared = previous.sharedDepth(next);
            position.addAll(previous.position().subList(0, shared));
            position.add(previous.position().get(shared) + 1);
        }
        position.addAll(Collections.nCopies(next.depth() + 1 - position.size(), 0));
        instructions.add(new Instruction(
                next.name(),
                next.loops(),
                List.copyOf(position),
                next.domain(),
                next.body(),
                next.accesses(),
                next.span()));
    }
}
