package ropewalk.spread;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Condition;

/** Where each value that a region reads comes from, and which of its writes are the last. No schedule changes that. */
final class DataFlow {
    private final Dependences dependences;
    private final Map<String, Instruction> instructions = new HashMap<>();

    /** Uses the dependences that are already known, if they are of this region and need no change. */
    DataFlow(Scop scop, Dependences known) {
        Scop certain = Certainty.of(scop);
        this.dependences = certain.instructions().equals(known.scop().instructions()) ? known : Dependences.of(certain);
        certain.instructions().forEach(instruction -> instructions.put(instruction.name(), instruction));
    }

    /** The region with all its accesses certain. */
    Scop scop() {
        return dependences.scop();
    }

    List<Access> accessesOf(Instruction instruction) {
        return Objects.requireNonNull(instructions.get(instruction.name())).accesses();
    }

    List<Dependence> flows() {
        return dependences.valueBased();
    }

    /**
     * Writes to one element of which one stands for many. A flow from such a write does not say which elements it
     * carries, so the two must not be made on different ranks in one phase.
     */
    List<Dependence> vagueOverwrites() {
        return dependences.memoryBased().stream()
                .filter(dependence -> dependence.kind() == Dependence.Kind.OUTPUT)
                .filter(dependence -> !isAffine(dependence.from()))
                .toList();
    }

    /** Anti and output dependences. */
    List<Dependence> overwritings() {
        return dependences.memoryBased().stream()
                .filter(dependence -> dependence.to().writes())
                .toList();
    }

    static boolean isAffine(Access access) {
        return access.subscripts().stream().allMatch(Optional::isPresent);
    }

    /** Joins a dependence's writer, its reader and the element. */
    Condition carried(Dependence flow) {
        Condition written = pairs(flow).and(touched(flow.source(), flow.from(), Axes.WRITER));
        return isAffine(flow.from()) ? written : written.and(touched(flow.sink(), flow.to(), Axes.READER));
    }

    /** The readers and the elements of a read that sees what was there before the region. */
    Condition liveIn(Instruction reader, Access read) {
        return Condition.of(dependences.liveIn(read), Axes.READER.names(reader.depth()), element(read.array()));
    }

    /** The writers and the elements of a write that nothing overwrites. */
    Condition lastWrites(Instruction writer, Access write) {
        return Condition.of(dependences.liveOut(write), Axes.WRITER.names(writer.depth()), element(write.array()));
    }

    static boolean isSame(Instruction one, Instruction other) {
        return one.name().equals(other.name());
    }

    private static Condition pairs(Dependence dependence) {
        return Condition.of(
                dependence.pairs(),
                Axes.WRITER.names(dependence.source().depth()),
                Axes.READER.names(dependence.sink().depth()));
    }

    Condition touched(Instruction instruction, Access access, Axes instance) {
        return Condition.of(access.elements(), instance.names(instruction.depth()), element(access.array()));
    }

    List<String> element(Variable array) {
        return Axes.ELEMENT.names(scop().memoryOf(array).rank());
    }
}
