package ropewalk.closure;

import java.util.List;
import java.util.Optional;
import ropewalk.schedule.Schedule;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** A division of a graph into slices that no dependence joins. */
sealed interface Slicing permits NamedSlices, WalkedSlices {
    /** Exact affine slices if there are any, or else ones that can be walked, or else approximate ones. */
    static Optional<Slicing> of(InstanceGraph graph) {
        Optional<Slicing> named = NamedSlices.of(graph).map(Slicing.class::cast);
        if (named.filter(Slicing::exact).isPresent()) {
            return named;
        }
        return WalkedSlices.of(graph).map(Slicing.class::cast).or(() -> named);
    }

    /** Drops the steps that two others make. The paths stay the same, as there is no cycle. */
    static Relation withoutShortcuts(Relation steps) {
        return Relations.tidy(steps.subtract(steps.andThen(steps)));
    }

    /** The first point of each slice. */
    IntegerSet representatives(InstanceGraph graph);

    boolean exact();

    /** Whether nearly all instances are in one slice, so that threads would gain nothing. */
    boolean isLopsided(InstanceGraph graph);

    /** Runs the slices in parallel, each with the levels as its loops. */
    Schedule schedule(InstanceGraph graph, List<Level> levels, Nesting nesting);
}
