package ropewalk.scheduler;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import ropewalk.affine.Extents;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Schedule.Role;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.tiling.Stride;

/**
 * A rough price for any schedule tree, in processor cycles at the likely sizes. It looks at how a typical instance of
 * each of the heaviest instructions is run, and serves only to rank schedules of one region.
 *
 * @param alone on one thread
 * @param shared on a few threads, barriers included
 * @param barriers how often the threads meet
 * @param parallel whether threads share the heaviest instruction
 * @param vectors whether that one runs in a loop that a compiler can vectorise
 * @param leaps whether its innermost loop goes across the rows of an array
 */
record Estimate(double alone, double shared, double barriers, boolean parallel, boolean vectors, boolean leaps) {
    static final double CYCLES_PER_SECOND = 3.5e9;

    private static final int THREADS = 4;
    private static final double BARRIER = 4000;
    private static final double LANES = 6;
    private static final double LATENCY = 4;
    private static final double CACHE_MISS = 3;

    /** For each element of a temporary array: the system's clearing of its page, and one more trip to memory. */
    private static final double FRESH_ELEMENT = 1;

    /** Instructions with less than this share of the heaviest one's instances are left out, as are all past the most. */
    private static final double LIGHTEST = 0.02;

    private static final int MOST_INSTRUCTIONS = 8;

    static Estimate of(Scheduled scheduled, Extents extents) {
        Scop scop = scheduled.scop();
        List<Instruction> heaviestFirst = scop.instructions().stream()
                .sorted(Comparator.comparing(instruction ->
                        -extents.instances(instruction) * instruction.accesses().size()))
                .toList();
        List<Instruction> heavy = heaviestFirst.stream()
                .filter(each -> extents.instances(each) >= LIGHTEST * extents.instances(heaviestFirst.get(0)))
                .toList();
        Typical.Finder finder = new Typical.Finder(scheduled.tree(), extents);
        Optional<Estimate> sum = heavy.stream()
                .limit(MOST_INSTRUCTIONS)
                .map(instruction -> of(scop, instruction, finder.of(instruction), extents))
                .reduce(Estimate::plus);
        double scale = instances(heavy, heavy.size(), extents) / instances(heavy, MOST_INSTRUCTIONS, extents);
        double fresh = FRESH_ELEMENT * temporaryElements(scop, extents);
        double barriers = finder.barriers();
        return sum.map(total -> new Estimate(
                        scale * total.alone + fresh,
                        scale * total.shared + fresh / 2 + BARRIER * barriers,
                        barriers,
                        total.parallel,
                        total.vectors,
                        total.leaps))
                .orElse(new Estimate(0, 0, 0, false, false, false));
    }

    /** The share of the time on one thread that is left on several, if barriers cost next to nothing. */
    double share() {
        return (shared - BARRIER * barriers) / Math.max(1, alone) + Math.log1p(barriers) / 100;
    }

    /** Such as "parallel with 40 barriers, in vectors". */
    String traits() {
        long meetings = Math.round(barriers);
        String threads = !parallel
                ? "on one thread"
                : meetings <= 1 ? "parallel with one barrier" : "parallel with about " + meetings + " barriers";
        return threads + (vectors ? ", in vectors" : leaps ? ", across rows" : ", not in vectors");
    }

    private static Estimate of(Scop scop, Instruction instruction, Typical typical, Extents extents) {
        int leaps = Stride.leaping(scop, List.of(instruction), typical.step()).size();
        long unrolled = typical.loops().stream()
                .filter(loop -> loop.manner() == Manner.UNROLLED)
                .count();
        boolean tiled = typical.loops().stream().anyMatch(loop -> loop.role() == Role.TILE);
        boolean vectors = typical.independent() && leaps == 0;
        double cycles = 0.5 + 0.25 * instruction.accesses().size();
        if (vectors) {
            cycles /= LANES * (1 << unrolled);
        } else if (!typical.independent() && unrolled == 0) {
            cycles = Math.max(cycles, LATENCY);
        }
        cycles += leaps * (tiled ? CACHE_MISS / 3 : CACHE_MISS);
        boolean reuses = instruction.accesses().stream()
                .allMatch(access -> access.subscripts().size() < instruction.depth());
        cycles += reuses && tiled ? 0 : CACHE_MISS / 8;
        double alone = cycles * extents.instances(instruction);
        double threads = Math.min(THREADS, typical.width());
        return new Estimate(alone, alone / threads, 0, threads > 1, vectors, leaps > 0);
    }

    private Estimate plus(Estimate lighter) {
        return new Estimate(alone + lighter.alone, shared + lighter.shared, 0, parallel, vectors, leaps);
    }

    private static double instances(List<Instruction> instructions, int most, Extents extents) {
        return instructions.stream().limit(most).mapToDouble(extents::instances).sum();
    }

    /** No more than the instances of each one's lightest writer. */
    private static double temporaryElements(Scop scop, Extents extents) {
        return scop.memory().values().stream()
                .filter(memory -> memory.life() == Memory.Life.TEMPORARY && memory.rank() > 0)
                .mapToDouble(memory -> scop.instructions().stream()
                        .filter(instruction -> instruction.accesses().stream()
                                .filter(Access::writes)
                                .anyMatch(write ->
                                        write.array() == memory.declaration().variable()))
                        .mapToDouble(extents::instances)
                        .min()
                        .orElse(0))
                .sum();
    }
}
