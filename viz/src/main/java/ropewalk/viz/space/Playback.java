package ropewalk.viz.space;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import ropewalk.picture.Accesses;
import ropewalk.picture.NestPicture;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Subject;

/** A nest's execution in lockstep: in each step, counted from 1, every rank runs its next iteration in the source's order. */
public final class Playback {
    private final Space iterations;
    private final int[] stepOf;
    private final int steps;

    public Playback(Space iterations) {
        this.iterations = iterations;
        Cells cells = iterations.cells();
        int ranks = 1 + cells.holdings().stream().mapToInt(Holding::rank).max().orElse(0);
        int[] done = new int[ranks - Space.Cell.SHARED];
        stepOf = new int[cells.size()];
        for (int cell = 0; cell < stepOf.length; cell++) {
            stepOf[cell] = ++done[cells.holding(cell).rank() - Space.Cell.SHARED];
        }
        steps = Arrays.stream(done).max().orElse(0);
    }

    /** As many as the busiest rank has iterations. */
    public int steps() {
        return steps;
    }

    public IntPredicate pendingAfter(int step) {
        return cell -> stepOf[cell] > step;
    }

    /** The iterations of one step, and the elements that they read and write. Slow enough for a background thread. */
    public Highlights highlights(int step, NestPicture picture) {
        Map<Subject, Emphasis> marks = new HashMap<>();
        Accesses accesses = new Accesses(picture);
        for (int cell = 0; cell < stepOf.length; cell++) {
            if (stepOf[cell] == step && iterations.subject(cell) instanceof Subject.Iteration running) {
                marks.put(running, Emphasis.PICKED);
                accesses.ofIteration(running.at())
                        .forEach(access -> marks.put(
                                new Subject.Element(access.array().title(), access.element()),
                                access.isWrite() ? Emphasis.WRITTEN : Emphasis.READ));
            }
        }
        return new Highlights(marks, List.of(), "");
    }
}
