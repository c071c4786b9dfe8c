package ropewalk.tiling;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.procedure.Step;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;

/**
 * Finds the matrices that keep a product from running in vectors, because they are read down their columns as the
 * result is written along its rows. Each is read many times, so a transposed copy pays.
 */
public final class Mirrors {
    private final Dependences dependences;
    private final Scop scop;

    private Mirrors(Dependences dependences) {
        this.dependences = dependences;
        this.scop = dependences.scop();
    }

    /** A region that does the same with such copies, or the very same region if none would help. */
    public static Scop of(Dependences dependences) {
        Mirrors mirrors = new Mirrors(dependences);
        Transposition transposition = new Transposition(dependences.scop());
        for (Instruction instruction : dependences.scop().instructions()) {
            for (Access read : mirrors.wanted(instruction)) {
                List<Dependence> flows = mirrors.flowsTo(read);
                List<Dependence> inNest = flows.stream()
                        .filter(flow -> flow.source().sharedDepth(instruction) > 0)
                        .toList();
                boolean older = inNest.size() < flows.size()
                        || !dependences.liveIn(read).isEmpty();
                transposition.add(instruction, read, inNest, older);
            }
        }
        return transposition.result();
    }

    private List<Access> wanted(Instruction instruction) {
        if (instruction.depth() < 3 || !isAssignment(instruction)) {
            return List.of();
        }
        List<Access> stores = scop.instructions().stream()
                .filter(other -> other.loops().equals(instruction.loops()))
                .flatMap(other -> other.accesses().stream())
                .filter(access -> access.writes() && !access.subscripts().isEmpty())
                .toList();
        List<Access> best = List.of();
        for (int depth = 0; depth < instruction.depth(); depth++) {
            List<Long> step = unit(instruction, depth);
            if (!stores.isEmpty()
                    && stores.stream().allMatch(write -> Stride.of(scop, instruction, write, step) == Stride.NEAR)) {
                List<Access> leaping = instruction.accesses().stream()
                        .filter(access -> Stride.of(scop, instruction, access, step) == Stride.FAR)
                        .toList();
                if (leaping.isEmpty()) {
                    return leaping;
                }
                best = leaping.stream().allMatch(read -> canMirror(instruction, read, step)) ? leaping : best;
            }
        }
        return best;
    }

    private boolean canMirror(Instruction reader, Access read, List<Long> step) {
        return !read.writes()
                && isPlain(read)
                && Stride.changes(scop, reader, read, step).equals(List.of(1L, 0L))
                && IntStream.range(0, reader.depth())
                        .anyMatch(depth -> Stride.of(scop, reader, read, unit(reader, depth)) == Stride.STILL)
                && flowsTo(read).stream()
                        .allMatch(flow -> flow.source().sharedDepth(reader) == 0
                                || (flow.source().depth() < reader.depth()
                                        && isAssignment(flow.source())
                                        && isPlain(flow.from())));
    }

    private List<Dependence> flowsTo(Access read) {
        return dependences.valueBased().stream()
                .filter(flow -> flow.to().equals(read))
                .toList();
    }

    private boolean isPlain(Access access) {
        return access.certain() && access.subscripts().stream().allMatch(Optional::isPresent);
    }

    private static boolean isAssignment(Instruction instruction) {
        return instruction.body().size() == 1 && instruction.body().get(0) instanceof Step.Assign;
    }

    private static List<Long> unit(Instruction instruction, int depth) {
        return IntStream.range(0, instruction.depth())
                .mapToObj(each -> each == depth ? 1L : 0L)
                .toList();
    }
}
