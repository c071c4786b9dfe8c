package ropewalk.tiling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import ropewalk.affine.Band;
import ropewalk.affine.Extents;
import ropewalk.affine.Nest;
import ropewalk.affine.Row;
import ropewalk.affine.Statement;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Scop;
import ropewalk.sets.Frame;

/**
 * Chooses the sizes of a band's tiles for its lead statement: long along the innermost loop, and along the others as
 * large as lets a tile's data stay in a core's own cache.
 */
final class TileShape {
    /** The size of a row that is not cut into tiles. */
    static final int WHOLE = 0;

    /** Half of a typical second-level cache. */
    private static final int CACHE_BYTES = 512 << 10;

    /** The most of an innermost loop: where the tile is used over and over, in a stencil, and where data is seen once. */
    private static final int VECTOR_BYTES = 4 << 10;

    private static final int STENCIL_BYTES = 16 << 10;
    private static final int STREAM_BYTES = 32 << 10;
    private static final int SHORTEST_BYTES = 512;

    private static final int SIDE = 64;

    /** The most of an innermost loop that goes across rows, each of which then takes a line of the nearest cache. */
    private static final int LEAPING = 128;

    private static final int FEWEST_STEPS = 4;
    private static final int MOST_STEPS = 32;
    private static final int SMALLEST = 8;

    /** How many tiles a row that is dealt to threads should have at least. */
    private static final int SHARES = 8;

    private final Scop scop;
    private final Extents extents;
    private final Nest nest;
    private final Band band;
    private final Statement lead;
    private final InnerLoop inner;
    private final long[] innermost;

    TileShape(Scop scop, Extents extents, Nest nest, Band band) {
        this.scop = scop;
        this.extents = extents;
        this.nest = nest;
        this.band = band;
        this.lead = nest.lead();
        Nest alone = nest.only(List.of(lead));
        Band own = Band.plainest(alone);
        own = own.rows().isEmpty() ? band : own;
        this.inner = InnerLoop.best(scop, extents, alone, own);
        this.innermost = own.direction(alone, lead, inner.row());
    }

    /** Short rows and the one that is to be innermost are the worst to deal out. */
    List<Row> forThreads() {
        List<Row> rows = new ArrayList<>(band.rows());
        rows.sort(Comparator.comparing((Row row) -> length(row) < 2 * SHARES).thenComparing(this::isInnermost));
        return rows;
    }

    /** The rows that threads share get enough tiles for that, and are never whole. */
    int size(Row wanted, List<Row> shared) {
        Map<Row, Integer> sizes = new HashMap<>();
        band.rows().forEach(row -> sizes.put(row, largest(row, shared.contains(row))));
        while (reuses() && bytes(sizes) > CACHE_BYTES) {
            Optional<Row> largest = space().stream()
                    .filter(row ->
                            size(sizes, row) >= 2 * (isInnermost(row) ? SHORTEST_BYTES / elementBytes() : SMALLEST))
                    .max(Comparator.comparing(row -> size(sizes, row) / (isInnermost(row) ? oblong() : 1)));
            if (largest.isEmpty()) {
                break;
            }
            sizes.put(largest.get(), halved(size(sizes, largest.get())));
        }
        int size = size(sizes, wanted);
        return size >= length(wanted) && !shared.contains(wanted) ? WHOLE : size;
    }

    private int largest(Row row, boolean shared) {
        double length = length(row);
        if (isInnermost(row)) {
            double bytes = !reuses() ? STREAM_BYTES : isStencil() && !shared ? STENCIL_BYTES : VECTOR_BYTES;
            double most = inner.leaps() > 0 && (inner.independent() || reuses()) ? LEAPING : bytes / elementBytes();
            double tiles = Math.max(shared ? SHARES / 2 : 1, Math.ceil(length / (1.25 * most)));
            return roundUp(length / tiles, 2 * SMALLEST);
        }
        if (isTime(row)) {
            // Each step leans a tile further over, and so leaves fewer tiles in a wavefront.
            long lean = space().stream()
                    .mapToLong(other -> Math.abs(Frame.dot(other.at(lead), loopOf(row))))
                    .reduce(1, Math::max);
            double across = space().stream().mapToDouble(this::length).min().orElse(0);
            return Integer.highestOneBit((int) Math.max(
                    FEWEST_STEPS, Math.min(MOST_STEPS, Math.min(length / SHARES, across / (2 * SHARES * lean)))));
        }
        // Three loops give all the reuse that there is, so one outside them only makes tiles larger.
        if (space().size() - space().indexOf(row) > 3 || (shared && length < SHARES * SMALLEST)) {
            return 1;
        }
        int side = SIDE;
        while (shared && side > length / SHARES) {
            side = halved(side);
        }
        return side;
    }

    private List<Row> space() {
        return band.rows().stream().filter(row -> !isTime(row)).toList();
    }

    private boolean isStencil() {
        return space().size() < band.rows().size();
    }

    /** How many times as long as the other sides the innermost is kept. */
    private int oblong() {
        return isStencil() ? 128 : 32;
    }

    private int elementBytes() {
        return lead.accesses().stream().mapToInt(this::bytes).max().orElse(Double.BYTES);
    }

    /** Whether the statement has more loops than any of its arrays has moving subscripts. */
    private boolean reuses() {
        return lead.accesses().stream()
                .allMatch(access -> spans(access, Map.of()).stream()
                                .filter(span -> span > 1)
                                .count()
                        < nest.freedom());
    }

    private double bytes(Map<Row, Integer> sizes) {
        Set<Map.Entry<Variable, List<Double>>> boxes = new HashSet<>();
        double total = 0;
        for (Access access : lead.accesses()) {
            List<Double> spans = spans(access, sizes);
            if (boxes.add(Map.entry(access.array(), spans))) {
                total += spans.stream().reduce((double) bytes(access), (a, b) -> a * b);
            }
        }
        return total;
    }

    /** How many values each subscript takes in a tile at one time. Loops with no size are whole. */
    private List<Double> spans(Access access, Map<Row, Integer> sizes) {
        List<Double> spans = new ArrayList<>();
        access.subscripts().forEach(subscript -> spans.add(1.0));
        for (long[] direction : nest.directions(lead).basis()) {
            double steps = extents.along(lead, direction);
            int depth = lead.innermostIn(direction);
            for (Row row : band.rows()) {
                if (lead.innermostIn(row.at(lead)) == depth && sizes.containsKey(row)) {
                    steps = Math.min(steps, size(sizes, row));
                }
            }
            List<Long> changes = Stride.changes(scop, lead.members().get(0), access, Stride.step(lead, direction));
            for (int k = 0; k < spans.size(); k++) {
                spans.set(k, spans.get(k) + Math.min(1, changes.get(k)) * (steps - 1));
            }
        }
        return spans;
    }

    /** Whether the row's loop goes over the same data again. */
    private boolean isTime(Row row) {
        long[] direction = loopOf(row);
        return lead.accesses().stream().allMatch(access -> Stride.of(scop, lead, access, direction) == Stride.STILL);
    }

    private boolean isInnermost(Row row) {
        return Frame.dot(row.at(lead), innermost) != 0
                && band.rows().subList(band.rows().indexOf(row) + 1, band.rows().size()).stream()
                        .allMatch(later -> Frame.dot(later.at(lead), innermost) == 0);
    }

    private double length(Row row) {
        return extents.along(lead, loopOf(row));
    }

    private long[] loopOf(Row row) {
        return nest.directions(lead).across(row.at(lead));
    }

    private int bytes(Access access) {
        return scop.memoryOf(access.array()).declaration().storage().bytes();
    }

    private static int size(Map<Row, Integer> sizes, Row row) {
        return Objects.requireNonNull(sizes.get(row));
    }

    private static int halved(int size) {
        return roundUp(size / 2.0, SMALLEST);
    }

    private static int roundUp(double value, int unit) {
        return (int) Math.ceil(value / unit) * unit;
    }
}
