package ropewalk.viz.space;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;

/**
 * The iterations of a nest or the elements of an array, at concrete sizes.
 *
 * @param stride how many points along each axis one cell stands for, in a space too large to draw point by point
 */
public record Space(String name, String caption, List<String> axes, int stride, List<Cell> cells) {
    static final String ITERATIONS = "Iterations";

    /**
     * One iteration or element.
     *
     * @param rank who runs or owns it, or {@link #SHARED}
     * @param borrowers the other ranks in whose halo it lies
     */
    public record Cell(List<Integer> at, int rank, List<Integer> borrowers) {
        /** Replicated, or standing for cells of several ranks along an axis that is not shown. */
        public static final int SHARED = -1;

        Cell mergedWith(Cell other) {
            List<Integer> all = Stream.concat(borrowers.stream(), other.borrowers.stream())
                    .distinct()
                    .sorted()
                    .toList();
            return new Cell(at, rank == other.rank ? rank : SHARED, all);
        }

        List<Integer> beside(int axis, int step) {
            List<Integer> neighbour = new ArrayList<>(at);
            neighbour.set(axis, at.get(axis) + step);
            return neighbour;
        }

        Ink ink() {
            return rank == SHARED ? Ink.Role.MUTED.blend(Ink.Role.PAPER, 0.5) : new Ink.OfRank(rank);
        }

        boolean heldBy(int holder) {
            return rank == holder || rank == SHARED;
        }
    }

    /** The shadow of this space on some of its axes. */
    public Space onto(List<Integer> kept) {
        if (kept.size() == axes.size()) {
            return this;
        }
        Map<List<Integer>, Cell> merged = new LinkedHashMap<>();
        for (Cell cell : cells) {
            List<Integer> at = kept.stream().map(cell.at()::get).toList();
            merged.merge(at, new Cell(at, cell.rank(), cell.borrowers()), Cell::mergedWith);
        }
        return new Space(name, caption, kept.stream().map(axes::get).toList(), stride, List.copyOf(merged.values()));
    }

    String coordinate(int cell) {
        return Quantities.signed((long) cell * stride);
    }

    Extent extent(int axis) {
        IntSummaryStatistics values =
                cells.stream().mapToInt(cell -> cell.at().get(axis)).summaryStatistics();
        return new Extent(values.getMin(), values.getMax());
    }

    Map<List<Integer>, Cell> byPosition() {
        return cells.stream().collect(Collectors.toMap(Cell::at, cell -> cell));
    }

    Subject subject(Cell cell) {
        List<Long> at =
                cell.at().stream().map(coordinate -> (long) coordinate * stride).toList();
        return name.equals(ITERATIONS) ? new Subject.Iteration(at) : new Subject.Element(name, at);
    }

    String hint(Cell cell) {
        String position = IntStream.range(0, axes.size())
                .mapToObj(axis -> axes.get(axis) + " = " + coordinate(cell.at().get(axis)))
                .collect(Collectors.joining(", "));
        String holder = cell.rank() == Cell.SHARED ? "on several ranks" : "on rank " + cell.rank();
        String sent = cell.borrowers().stream().map(String::valueOf).collect(Collectors.joining(", "));
        return position + ": " + holder + (sent.isEmpty() ? "" : ", sent to " + sent);
    }
}
