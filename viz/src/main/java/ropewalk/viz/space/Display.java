package ropewalk.viz.space;

import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import ropewalk.viz.draw.Ink;

/**
 * A staged section of one to three dimensions: where each cell is, and which of its faces no neighbour covers. Nothing
 * here depends on the camera, so turning costs only as much as the surface.
 */
public final class Display {
    private static final int ALL_FACES = 0b111111;

    private final Section section;
    private final Staging staging;
    private final Cells cells;
    private final Separation separation;
    private final List<DoubleSummaryStatistics> reach;
    private final double[] middle;
    private final BitSet faint = new BitSet();
    private final byte[] open;
    private final boolean large;

    public Display(Section section, Staging staging) {
        this.section = section;
        this.staging = staging;
        cells = section.shown().cells();
        separation = new Separation(section.shown(), staging.apart());
        reach = IntStream.range(0, dimensions()).mapToObj(separation::reach).toList();
        middle = reach.stream()
                .mapToDouble(along -> (along.getMin() + along.getMax()) / 2)
                .toArray();
        open = new byte[cells.size()];
        large = section.shown().isLarge();
        BitSet outOfFocus = new BitSet();
        staging.focus()
                .ifPresent(rank -> IntStream.range(0, cells.holdings().size())
                        .filter(kind -> !cells.holdings().get(kind).heldBy(rank)
                                && !cells.holdings().get(kind).borrowers().contains(rank))
                        .forEach(outOfFocus::set));
        for (int cell = 0; cell < open.length; cell++) {
            if (outOfFocus.get(cells.kind(cell)) || staging.pending().test(section.source(cell))) {
                faint.set(cell);
            }
            open[cell] = (byte) (isSolid() && faint.get(cell) ? 0 : ALL_FACES);
        }
        if (isSolid()) {
            IntStream.range(0, 3).forEach(this::cover);
        }
    }

    public Section section() {
        return section;
    }

    /** The bit for the face on one side, 1 or −1, along an axis. */
    static int face(int axis, int side) {
        return 1 << (2 * axis + (side > 0 ? 1 : 0));
    }

    Display inSteps() {
        Section coarse = section.inSteps();
        return coarse.equals(section) ? this : new Display(coarse, staging);
    }

    Space space() {
        return section.shown();
    }

    private OptionalInt focus() {
        return staging.focus();
    }

    int dimensions() {
        return space().axes().size();
    }

    boolean isSolid() {
        return dimensions() == 3;
    }

    /** Out of focus or not yet run: pale in a grid, and left out of a solid. */
    boolean isFaint(int cell) {
        return faint.get(cell);
    }

    int openFaces(int cell) {
        return open[cell];
    }

    /** Whether two cells touch, as they do unless their ranks have been pulled apart. */
    boolean areJoined(int cell, int next) {
        return !staging.apart()
                || cells.holding(cell).rank() == cells.holding(next).rank();
    }

    /** In cells. */
    double length(int axis) {
        return reach.get(axis).getMax() - reach.get(axis).getMin() + 1;
    }

    /** From the middle of the box to that of a cell. */
    double position(int cell, int axis) {
        return separation.position(cell, axis) - middle[axis];
    }

    /** The label at each position along an axis, for as many coordinates as have room. */
    Map<Double, String> ticks(int axis, double pitch, double room) {
        NavigableMap<Double, String> ticks = new TreeMap<>();
        double crowded = 0.99 * room / pitch;
        for (int tick : space().extent(axis).ticks(pitch, room)) {
            separation.ticks(axis, tick).map(at -> at - middle[axis]).forEach(at -> {
                if (ticks.subMap(at - crowded, at + crowded).isEmpty()) {
                    ticks.put(at, space().coordinate(tick));
                }
            });
        }
        return ticks;
    }

    /** The ranks for which a cell gets a sign. In a large space it is whitened instead. */
    List<Integer> signs(int cell) {
        return large ? List.of() : cells.holding(cell).borrowers(focus());
    }

    Ink ink(Holding holding, boolean pale) {
        boolean borrowed = focus().isPresent() && !holding.heldBy(focus().getAsInt());
        Ink ink =
                (large && !holding.borrowers(focus()).isEmpty()) ? SpaceFigure.whitened(holding.ink()) : holding.ink();
        if (pale) {
            return ink.blend(Ink.Role.PAPER, 0.86);
        }
        return (borrowed && !isSolid() && !large) ? ink.blend(Ink.Role.PAPER, 0.35) : ink;
    }

    private void cover(int axis) {
        int onwards = face(axis, 1);
        int back = face(axis, -1);
        cells.neighbours(axis, (cell, next) -> {
            if (!faint.get(cell) && !faint.get(next) && areJoined(cell, next)) {
                open[cell] = (byte) (open[cell] & ~onwards);
                open[next] = (byte) (open[next] & ~back);
            }
        });
    }
}
