package ropewalk.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import ropewalk.affine.Extents;
import ropewalk.ir.Variable;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Schedule.Loop;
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
 */
final class Estimate {
    private static final double CYCLES_PER_SECOND = 3.5e9;
    private static final int THREADS = 4;
    private static final double BARRIER = 4000;
    private static final double LANES = 6;
    private static final double LATENCY = 4;
    private static final double CACHE_MISS = 3;
    private static final double ELEMENTS_PER_LINE = 8;

    /** For each access of an instruction that keeps no operand in a register, as a stencil's. Vectors cannot beat that. */
    private static final double STREAMED_ACCESS = 0.15;
    /** For each element of a temporary array, which is fresh memory unless generated code can contract it. */
    private static final double FRESH_ELEMENT = 1;

    /** Instructions with less than this share of the heaviest one's instances are left out, as are all past the most. */
    private static final double LIGHTEST = 0.02;

    private static final int MOST_INSTRUCTIONS = 8;

    /**
     * For all the instances of one instruction.
     *
     * @param loading the cycles for which it waits for the second-level cache besides, much the same in any schedule
     */
    private record Price(
            double instances, double cycles, double loading, double threads, boolean vectors, boolean leaps) {}

    private final Scop scop;
    private final Extents extents;

    /** Heaviest first. */
    private final List<Price> prices = new ArrayList<>();

    /** The arrays that are in the cache during an iteration of a loop, since an instruction has been priced for them. */
    private final IdentityHashMap<Loop, Set<Variable>> cached = new IdentityHashMap<>();

    /** How many times the priced instances all the heavy instructions have. */
    private final double scale;

    private final double barriers;

    Estimate(Scheduled scheduled, Extents extents) {
        this.scop = scheduled.scop();
        this.extents = extents;
        List<Instruction> heaviestFirst = scop.instructions().stream()
                .sorted(Comparator.comparing(instruction ->
                        -extents.instances(instruction) * instruction.accesses().size()))
                .toList();
        List<Instruction> heavy = heaviestFirst.stream()
                .filter(each -> extents.instances(each) >= LIGHTEST * extents.instances(heaviestFirst.get(0)))
                .toList();
        Typical.Finder finder = new Typical.Finder(scheduled.tree(), extents);
        heavy.stream()
                .limit(MOST_INSTRUCTIONS)
                .forEach(instruction -> prices.add(price(instruction, finder.of(instruction))));
        this.scale = heavy.stream().mapToDouble(extents::instances).sum() / Math.max(1, sum(Price::instances));
        this.barriers = finder.barriers();
    }

    double secondsAlone() {
        return (scale * sum(price -> price.cycles + price.loading) + FRESH_ELEMENT * temporaryElements())
                / CYCLES_PER_SECOND;
    }

    /** On a few threads, barriers included. */
    double cyclesShared() {
        return scale * sum(price -> price.cycles / price.threads)
                + FRESH_ELEMENT * temporaryElements() / 2
                + BARRIER * barriers;
    }

    /** The share of the instances that falls to one of a few threads, with a little added for many barriers. */
    double share() {
        return sum(price -> price.instances / price.threads) / Math.max(1, sum(Price::instances))
                + Math.log1p(barriers) / 100;
    }

    double instancesPerBarrier() {
        return scale * sum(Price::instances) / Math.max(1, barriers);
    }

    /** Whether threads share the heaviest instruction. */
    boolean parallel() {
        return heaviest(price -> price.threads > 1);
    }

    /** Whether that one runs in a loop that a compiler can vectorise. */
    boolean vectors() {
        return heaviest(Price::vectors);
    }

    /** Whether its innermost loop goes across the rows of an array. */
    boolean leaps() {
        return heaviest(Price::leaps);
    }

    /** Such as "parallel with about 40 barriers, in vectors". */
    String traits() {
        long meetings = Math.round(barriers);
        String threads = !parallel()
                ? "on one thread"
                : meetings <= 1 ? "parallel with one barrier" : "parallel with about " + meetings + " barriers";
        return threads + (vectors() ? ", in vectors" : leaps() ? ", across rows" : ", not in vectors");
    }

    private boolean heaviest(Predicate<Price> test) {
        return prices.stream().limit(1).anyMatch(test);
    }

    private double sum(ToDoubleFunction<Price> term) {
        return prices.stream().mapToDouble(term).sum();
    }

    private Price price(Instruction instruction, Typical typical) {
        int leaps = Stride.leaping(scop, List.of(instruction), typical.step()).size();
        long unrolled = typical.loops().stream()
                .filter(loop -> loop.manner() == Manner.UNROLLED)
                .count();
        Optional<Loop> tile = typical.loops().stream()
                .filter(loop -> loop.role() == Role.TILE)
                .findFirst();
        boolean vectors = typical.independent() && leaps == 0;
        double cycles = 0.5 + 0.25 * instruction.accesses().size();
        if (vectors) {
            cycles /= LANES * (1L << unrolled);
        } else if (!typical.independent() && unrolled == 0) {
            cycles = Math.max(2 * cycles, LATENCY);
        }
        double loading = Math.max(0, STREAMED_ACCESS * streamed(instruction, typical) - cycles);
        cycles += leaps * (tile.isPresent() ? CACHE_MISS / 3 : CACHE_MISS);
        if (tile.isEmpty()
                || instruction.accesses().stream()
                        .anyMatch(access -> access.subscripts().size() >= instruction.depth())) {
            Set<Variable> near = tile.or(() -> typical.loops().stream().reduce((outer, inner) -> inner))
                    .map(loop -> cached.computeIfAbsent(loop, key -> new HashSet<>()))
                    .orElseGet(HashSet::new);
            for (Access access : instruction.accesses()) {
                cycles += !access.subscripts().isEmpty() && near.add(access.array())
                        ? CACHE_MISS / ELEMENTS_PER_LINE / 2
                        : 0;
            }
        }
        double instances = extents.instances(instruction);
        return new Price(
                instances,
                cycles * instances,
                loading * instances,
                Math.min(THREADS, typical.width()),
                vectors,
                leaps > 0);
    }

    /** How many cells an instance touches, or 0 if one of them stays the same in the innermost loop. */
    private int streamed(Instruction instruction, Typical typical) {
        List<Stride> strides = instruction.accesses().stream()
                .filter(access -> !access.subscripts().isEmpty())
                .map(access -> Stride.of(scop, instruction, access, typical.step()))
                .toList();
        return strides.contains(Stride.STILL) ? 0 : strides.size();
    }

    /** No more than the instances of each one's lightest writer. */
    private double temporaryElements() {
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
