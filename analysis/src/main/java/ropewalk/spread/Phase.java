package ropewalk.spread;

import java.util.List;
import java.util.stream.Collectors;
import ropewalk.dependence.Reduction;
import ropewalk.schedule.Schedule;
import ropewalk.sets.Condition;
import ropewalk.sets.IntegerSet;
import ropewalk.source.Span;

/**
 * A part of a schedule whose virtual processors pass no values to each other. It runs once for each value of the
 * counters around it.
 *
 * @param depth the number of those counters
 * @param dimensions of its virtual processors; 0 if rank 0 runs it alone
 * @param reductions whose partial results rank 0 combines after each run
 */
public record Phase(
        int number,
        int depth,
        int dimensions,
        boolean isWavefront,
        Schedule body,
        List<Placement> placements,
        List<Reduction> reductions)
        implements Course {
    public boolean isSpread() {
        return dimensions > 0;
    }

    /** Whether it is made of slices that are found at run time, so that no set says which rank has an instance. */
    public boolean isWalk() {
        return isSpread() && body instanceof Schedule.Walk;
    }

    /** Whether its virtual processors are tiles. */
    public boolean isTiled() {
        return placements.stream().anyMatch(placement -> placement.role() == Schedule.Role.TILE);
    }

    /** The virtual processors that have work, as {@link Axes#SENDER}, at each {@link Axes#TIME}; perhaps some more. */
    public Condition busy() {
        return placements.stream()
                .map(Placement::busy)
                .reduce(Condition.FALSE, Condition::or)
                .explicit();
    }

    /** The values of the counters around it for which it has work, and perhaps some more. */
    IntegerSet times() {
        return busy().exists(Axes.SENDER.names(dimensions)).shadow().over(Axes.TIME.names(depth));
    }

    /** Such as {@code S1, S2}. */
    public String statements() {
        return placements.stream()
                .map(placement -> placement.instruction().name())
                .distinct()
                .collect(Collectors.joining(", "));
    }

    public Span span() {
        return placements.get(0).instruction().span();
    }

    // By number, since a deep comparison is slow.
    @Override
    public boolean equals(Object other) {
        return other instanceof Phase phase && number == phase.number;
    }

    @Override
    public int hashCode() {
        return number;
    }
}
