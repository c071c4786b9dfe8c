package ropewalk.viz.space;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Subject;

/**
 * What is left of a space on its slice planes, seen along some of its axes. A cell that hides several of the whole space
 * stands for the first of them.
 */
public final class Section {

    private static final int MOST_SOLID_CELLS_A_SIDE = 32;

    private final Space whole;
    private final List<Integer> kept;
    private final Map<Integer, Integer> planes;
    private final int stride;
    private final Space shown;
    private final IntUnaryOperator source;
    private @Nullable Section coarse;

    private Section(Space whole, List<Integer> kept, Map<Integer, Integer> planes, int stride) {
        this.whole = whole;
        this.kept = kept;
        this.planes = Map.copyOf(planes);
        this.stride = stride;
        if (kept.size() == whole.axes().size() && planes.isEmpty() && stride == 1) {
            shown = whole;
            source = IntUnaryOperator.identity();
            return;
        }
        Lattice lattice = new Lattice(kept.stream()
                .map(whole::extent)
                .map(all -> new Extent(Math.floorDiv(all.least(), stride), Math.floorDiv(all.greatest(), stride)))
                .toList());
        int[] members = members();
        long[] places =
                Arrays.stream(members).mapToLong(cell -> placeOf(cell, lattice)).toArray();
        long[] keys = distinct(places);
        int[] firsts = new int[keys.length];
        int[] kinds = new int[keys.length];
        Arrays.fill(firsts, -1);
        Holding.Register register = new Holding.Register();
        whole.cells().holdings().forEach(register::number);
        for (int member = 0; member < members.length; member++) {
            int cell = Arrays.binarySearch(keys, places[member]);
            int kind = whole.cells().kind(members[member]);
            if (firsts[cell] < 0) {
                firsts[cell] = members[member];
                kinds[cell] = kind;
            } else if (kinds[cell] != kind) {
                kinds[cell] = register.number(merged(register.get(kinds[cell]), register.get(kind)));
            }
        }
        source = cell -> firsts[cell];
        shown = new Space(
                whole.name(),
                caption(),
                kept.stream().map(whole.axes()::get).toList(),
                stride,
                new Cells(lattice, keys, kinds, register));
    }

    /** {@code kept} rise, and {@code planes} fix the coordinate along some axes, whether they are kept or not. */
    public static Section of(Space whole, List<Integer> kept, Map<Integer, Integer> planes) {
        return new Section(whole, kept, planes, 1);
    }

    public static Section of(Space whole) {
        return of(whole, IntStream.range(0, whole.axes().size()).boxed().toList(), Map.of());
    }

    public Space shown() {
        return shown;
    }

    /** The same highlights, on the subjects that this section's cells stand for. */
    public Highlights translated(Highlights highlights) {
        Map<Subject, Emphasis> moved = new HashMap<>();
        marked(highlights).forEach((cell, emphasis) -> moved.put(subject(cell), emphasis));
        return new Highlights(moved, highlights.spans(), highlights.sentence());
    }

    /** This section with few enough cells to make a figure of. */
    synchronized Section inSteps() {
        if (coarse == null) {
            int step =
                    (shown.longestSide() - 1) / (kept.size() < 3 ? Space.LARGEST_SMALL_GRID : MOST_SOLID_CELLS_A_SIDE)
                            + 1;
            coarse = step == 1 ? this : new Section(whole, kept, planes, step);
        }
        return coarse;
    }

    Map<Integer, Emphasis> marked(Highlights highlights) {
        Map<Integer, Emphasis> marked = new HashMap<>();
        highlights.marks().forEach((subject, emphasis) -> {
            int cell = whole.find(subject);
            if (cell >= 0 && isOnPlanes(cell)) {
                marked.merge(
                        shown.cells().find(placeOf(cell, shown.cells().lattice())),
                        emphasis,
                        (one, other) -> one.compareTo(other) > 0 ? one : other);
            }
        });
        return marked;
    }

    boolean isOfNothing() {
        return whole.cells().isEmpty() || kept.isEmpty();
    }

    /** The index in the whole space of what a cell stands for. */
    int source(int cell) {
        return source.applyAsInt(cell);
    }

    Subject subject(int cell) {
        return whole.subject(source(cell));
    }

    String hint(int cell) {
        return shown.position(cell) + ": " + shown.cells().holding(cell).describe();
    }

    private int[] members() {
        IntStream members = IntStream.range(0, whole.cells().size());
        for (Map.Entry<Integer, Integer> plane : planes.entrySet()) {
            int axis = plane.getKey();
            int at = plane.getValue();
            members = members.filter(cell -> whole.cells().coordinate(cell, axis) == at);
        }
        return members.toArray();
    }

    private boolean isOnPlanes(int cell) {
        return planes.entrySet().stream()
                .allMatch(plane -> whole.cells().coordinate(cell, plane.getKey()) == plane.getValue());
    }

    private long placeOf(int cell, Lattice lattice) {
        return lattice.key(axis -> Math.floorDiv(whole.cells().coordinate(cell, kept.get(axis)), stride));
    }

    /** A step has the colour of its first point, or a cyclic mapping would be all grey. */
    private Holding merged(Holding first, Holding later) {
        return stride > 1 && kept.size() == whole.axes().size()
                ? first.lentTo(later.borrowers())
                : first.mergedWith(later);
    }

    private String caption() {
        return whole.caption()
                + new TreeMap<>(planes)
                        .entrySet().stream()
                                .map(plane -> ", " + whole.axes().get(plane.getKey()) + " = "
                                        + whole.coordinate(plane.getValue()))
                                .collect(Collectors.joining())
                + (stride == 1 ? "" : ", in steps of " + stride);
    }

    /** In rising order. {@code LongStream.distinct} would box each one. */
    private static long[] distinct(long[] values) {
        long[] sorted = values.clone();
        Arrays.sort(sorted);
        return IntStream.range(0, sorted.length)
                .filter(index -> index == 0 || sorted[index] != sorted[index - 1])
                .mapToLong(index -> sorted[index])
                .toArray();
    }
}
