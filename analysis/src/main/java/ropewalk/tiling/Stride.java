package ropewalk.tiling;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.affine.Statement;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;

/** How far apart in memory an access's elements are, from one instance to the next in some direction. */
public enum Stride {
    STILL,
    /** Within a cache line. */
    NEAR,
    FAR;

    private static final int NEAREST = 4;

    /** The step has a change for each of the instruction's counters. */
    public static Stride of(Scop scop, Instruction instruction, Access access, List<Long> step) {
        List<Long> changes = changes(scop, instruction, access, step);
        if (changes.stream().allMatch(change -> change == 0)) {
            return STILL;
        }
        int last = changes.size() - 1;
        return changes.subList(0, last).stream().allMatch(change -> change == 0) && changes.get(last) <= NEAREST
                ? NEAR
                : FAR;
    }

    /** The arrays through which some instructions leap. */
    public static Set<Variable> leaping(Scop scop, List<Instruction> instructions, List<Long> step) {
        return instructions.stream()
                .flatMap(instruction ->
                        instruction.accesses().stream().filter(access -> of(scop, instruction, access, step) == FAR))
                .map(Access::array)
                .collect(Collectors.toSet());
    }

    static Stride of(Scop scop, Statement statement, Access access, long[] direction) {
        return of(scop, statement.members().get(0), access, step(statement, direction));
    }

    static List<Long> step(Statement statement, long[] direction) {
        List<Long> step = new ArrayList<>();
        for (int depth = 0; depth < statement.depth(); depth++) {
            step.add(direction[statement.column(depth)]);
        }
        return step;
    }

    /** The size of the change in each subscript, the contiguous one last. */
    static List<Long> changes(Scop scop, Instruction instruction, Access access, List<Long> step) {
        List<Long> changes = new ArrayList<>();
        for (Optional<Affine> subscript : access.subscripts()) {
            long change = 0;
            for (int depth = 0; depth < step.size(); depth++) {
                String counter = instruction.domain().dimensions().get(depth);
                if (subscript.isPresent()) {
                    change += step.get(depth) * subscript.get().coefficient(counter);
                } else if (step.get(depth) != 0
                        && mentions(
                                written(access, changes.size()),
                                instruction.loops().get(depth).source().counter())) {
                    // It moves, by a step that is taken to be small.
                    change = 1;
                }
            }
            changes.add(Math.abs(change));
        }
        return slowestFirst(scop.memoryOf(access.array()), changes);
    }

    /** A flat array's recovered rows are in that order already, in any language. */
    static <T> List<T> slowestFirst(Memory memory, List<T> subscripts) {
        return memory.pitches().isEmpty() ? memory.declaration().slowestFirst(subscripts) : subscripts;
    }

    /** A subscript as the source has it, or the whole cell if a flat array is read as rows. */
    private static Expr written(Access access, int subscript) {
        return access.cell() instanceof Expr.Apply cell
                        && cell.operands().size() == access.subscripts().size() + 1
                ? cell.operand(subscript + 1)
                : access.cell();
    }

    private static boolean mentions(Expr expression, Variable counter) {
        return expression == counter
                || (expression instanceof Expr.Apply apply
                        && apply.operands().stream().anyMatch(operand -> mentions(operand, counter)));
    }
}
