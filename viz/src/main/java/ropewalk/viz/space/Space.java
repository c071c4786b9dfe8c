package ropewalk.viz.space;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.picture.NestPicture;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;

/**
 * The iterations of a nest or the elements of an array, at concrete sizes.
 *
 * @param stride how many points along each axis one cell stands for, in a figure of a large space
 */
public record Space(String name, String caption, List<String> axes, int stride, Cells cells) {
    static final String ITERATIONS = "Iterations";
    static final int LARGEST_SMALL_GRID = 70;
    /** Beyond this, a cube of polygons turns too slowly without a graphics card. */
    private static final int LARGEST_SMALL_SOLID = 20;

    /**
     * One iteration or element.
     *
     * @param rank who runs or owns it, or {@link #SHARED}
     * @param borrowers the other ranks in whose halo it lies
     */
    public record Cell(List<Integer> at, int rank, List<Integer> borrowers) {
        /** Replicated, or standing for cells of several ranks along an axis that is not shown. */
        public static final int SHARED = NestPicture.EVERY_RANK;
    }

    /** The shadow of this space on some of its axes. */
    public Space onto(List<Integer> kept) {
        return Section.of(this, kept, Map.of()).shown();
    }

    public Extent extent(int axis) {
        return cells.lattice().extents().get(axis);
    }

    /** The screen shows a large space as a {@link Cloud}, and its cells have no room for signs. */
    public boolean isLarge() {
        return stride > 1
                || longestSide() > (cells.lattice().extents().size() < 3 ? LARGEST_SMALL_GRID : LARGEST_SMALL_SOLID);
    }

    public boolean isIterations() {
        return name.equals(ITERATIONS);
    }

    String coordinate(int cell) {
        return Quantities.signed((long) cell * stride);
    }

    /** The number of cells along the longest axis. */
    int longestSide() {
        return (int) cells.lattice().extents().stream()
                .mapToDouble(Extent::length)
                .max()
                .orElse(1);
    }

    Subject subject(int cell) {
        List<Long> at = cells.get(cell).at().stream()
                .map(coordinate -> (long) coordinate * stride)
                .toList();
        return isIterations() ? new Subject.Iteration(at) : new Subject.Element(name, at);
    }

    /** The index of the cell that a subject is, or a negative number. */
    int find(Subject subject) {
        List<Long> at = subject instanceof Subject.Iteration iteration && isIterations()
                ? iteration.at()
                : subject instanceof Subject.Element element && element.array().equals(name) ? element.at() : List.of();
        return at.size() == axes.size() ? cells.find(cells.lattice().key(at::get)) : -1;
    }

    String position(int cell) {
        return IntStream.range(0, axes.size())
                .mapToObj(axis -> axes.get(axis) + " = " + coordinate(cells.coordinate(cell, axis)))
                .collect(Collectors.joining(", "));
    }
}
