package ropewalk.regions;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import ropewalk.dependence.Dependences;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Revision;
import ropewalk.scop.Scop;
import ropewalk.sets.Allowance;
import ropewalk.sets.Relation;

/**
 * Removes the false dependences of scalars and work arrays. Each chosen live range moves to a temporary array that the
 * counters of its loops index, or a scalar's to the element that it ends up in. A value that outlasts the region is
 * copied out by a new instruction, just after the one that computes it.
 */
public final class Expansion {
    private final Dependences dependences;
    private final Scop scop;
    private final Map<Instruction, Instruction> rewritten = new LinkedHashMap<>();
    private final Map<Instruction, List<Instruction>> copies = new HashMap<>();
    private final Map<Variable, Memory> memory;
    private final Set<Variable> moved = new HashSet<>();
    private final Map<Variable, List<LiveRange>> homes = new HashMap<>();

    private Expansion(Dependences dependences) {
        this.dependences = dependences;
        scop = dependences.scop();
        memory = new LinkedHashMap<>(scop.memory());
        scop.instructions().forEach(instruction -> rewritten.put(instruction, instruction));
    }

    /**
     * A region that does the same, or the very same region if no live range of the variables is chosen and can move.
     *
     * @param indexing how many of a range's loops, from the innermost, index its temporary; none to leave it
     */
    public static Scop of(Dependences dependences, Predicate<Memory> variables, ToIntFunction<LiveRange> indexing) {
        Expansion expansion = new Expansion(dependences);
        return new Allowance(Allowance.STAGE).payOr(() -> expansion.moving(variables, indexing), dependences::scop);
    }

    /** With every live range moved that can be. */
    public static Scop of(Dependences dependences) {
        return of(dependences, memory -> true, range -> range.loops().size());
    }

    private Scop moving(Predicate<Memory> variables, ToIntFunction<LiveRange> indexing) {
        for (Memory memory : scop.memory().values()) {
            if (variables.test(memory) && isMovable(memory)) {
                LiveRange.of(dependences, memory).forEach(range -> move(range, indexing.applyAsInt(range)));
            }
        }
        return moved.isEmpty() ? scop : result();
    }

    private boolean isMovable(Memory candidate) {
        Variable variable = candidate.declaration().variable();
        return candidate.pitches().isEmpty()
                && !homes.containsKey(variable)
                && !Iterations.isReachedByName(candidate.declaration(), scop.instructions())
                && scop.instructions().stream()
                        .flatMap(instruction -> Steps.all(instruction.body(), Step.Count.class))
                        .noneMatch(loop -> loop.counter().equals(variable))
                && Iterations.accesses(scop.instructions(), variable).stream()
                        .allMatch(access ->
                                access.certain() || access.subscripts().stream().allMatch(Optional::isPresent));
    }

    private void move(LiveRange range, int indexing) {
        if (indexing == 0) {
            return;
        }
        List<Access> leaving = range.accesses().stream()
                .filter(access -> access.writes()
                        && range.memory().life() == Memory.Life.OUTLASTS
                        && !dependences.liveOut(access).isEmpty())
                .toList();
        if (!isReused(range)
                || !leaving.stream()
                        .allMatch(write ->
                                write.certain() && write.subscripts().stream().allMatch(Optional::isPresent))) {
            return;
        }
        Optional<Access> home = Folding.home(scop, range)
                .filter(store -> !moved.contains(store.array()) && !isTaken(range, store.array()));
        Relocation relocation = home.map(store -> Relocation.into(store, range, scop.unit()))
                .orElseGet(() -> Relocation.expanded(range, indexing, scop, memory));
        home.ifPresent(store ->
                homes.computeIfAbsent(store.array(), array -> new ArrayList<>()).add(range));
        moved.add(range.variable());
        for (Instruction instruction : range.instructions()) {
            rewritten.computeIfPresent(instruction, (key, current) -> relocation.apply(current));
            for (Access write : instruction.accesses()) {
                if (leaving.contains(write)) {
                    copies.computeIfAbsent(instruction, key -> new ArrayList<>())
                            .add(relocation.copyOut(
                                    instruction,
                                    write,
                                    dependences.liveOut(write).domain().coalesce()));
                }
            }
        }
    }

    /** Whether iterations write the same elements, without which there is nothing to gain. */
    private static boolean isReused(LiveRange range) {
        int depth = range.loops().size();
        Relation mod = Iterations.elements(range.accesses(), depth, Access::writes, Access::elements);
        return range.memory().rank() == 0 || !mod.andThen(mod.inverse()).isSubsetOf(Relation.identity(mod.inputs()));
    }

    /** One element cannot hold two scalars, so ranges that fold into one array must not overlap in the source. */
    private boolean isTaken(LiveRange range, Variable array) {
        return homes.getOrDefault(array, List.of()).stream()
                .anyMatch(other -> !Collections.disjoint(other.within(scop), range.within(scop)));
    }

    private Scop result() {
        List<Instruction> instructions = new ArrayList<>();
        int named = scop.instructions().size();
        for (Instruction original : scop.instructions()) {
            instructions.add(Objects.requireNonNull(rewritten.get(original)));
            for (Instruction copy : copies.getOrDefault(original, List.of())) {
                named++;
                instructions.add(new Instruction(
                        "S" + named,
                        copy.loops(),
                        copy.position(),
                        copy.domain(),
                        copy.body(),
                        copy.accesses(),
                        copy.span()));
            }
        }
        return Revision.of(scop, instructions, memory, List.of());
    }
}
