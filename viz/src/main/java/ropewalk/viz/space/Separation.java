package ropewalk.viz.space;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * How far each rank's part of a space moves when the ranks are pulled apart. Blocks move away from the middle, and parts
 * that interleave, as under a cyclic mapping, are set side by side.
 */
final class Separation {
    private static final double FLAT_SPREAD = 0.4;
    private static final double SOLID_SPREAD = 0.9;
    private static final double PITCH_OF_COPIES = 1.25;

    /** One rank's coordinates along each axis, and how far it moves along each. */
    private record Part(List<IntSummaryStatistics> coordinates, List<Double> shift) {}

    private final Space space;
    private final Map<Integer, Part> parts = new TreeMap<>();
    private final double[][] shiftOfKind;
    private boolean sideBySide;

    Separation(Space space, boolean apart) {
        this.space = space;
        List<Holding> holdings = space.cells().holdings();
        if (apart) {
            measure();
            pull();
        }
        shiftOfKind = holdings.stream()
                .map(holding -> parts.get(holding.rank()))
                .map(part -> part == null
                        ? new double[space.axes().size()]
                        : part.shift().stream().mapToDouble(Double::doubleValue).toArray())
                .toArray(double[][]::new);
    }

    double position(int cell, int axis) {
        return space.cells().coordinate(cell, axis) + shiftOfKind[space.cells().kind(cell)][axis];
    }

    /** Where to label a coordinate: in each copy of the box, or else where it has moved to, if that is one place. */
    DoubleStream ticks(int axis, int coordinate) {
        if (parts.isEmpty()) {
            return DoubleStream.of(coordinate);
        } else if (sideBySide) {
            return parts.values().stream()
                    .mapToDouble(part -> coordinate + part.shift().get(axis));
        }
        DoubleSummaryStatistics shifts = parts.values().stream()
                .filter(part -> part.coordinates().get(axis).getMin() <= coordinate
                        && coordinate <= part.coordinates().get(axis).getMax())
                .mapToDouble(part -> part.shift().get(axis))
                .summaryStatistics();
        return shifts.getCount() > 0 && shifts.getMax() - shifts.getMin() < 0.01
                ? DoubleStream.of(coordinate + shifts.getMin())
                : DoubleStream.empty();
    }

    /** The least and the greatest position of the space's box along an axis. */
    DoubleSummaryStatistics reach(int axis) {
        DoubleSummaryStatistics reach = new DoubleSummaryStatistics();
        reach.accept(space.extent(axis).least());
        reach.accept(space.extent(axis).greatest());
        for (Part part : parts.values()) {
            IntSummaryStatistics own = part.coordinates().get(axis);
            reach.accept(own.getMin() + part.shift().get(axis));
            reach.accept((sideBySide ? space.extent(axis).greatest() : own.getMax())
                    + part.shift().get(axis));
        }
        return reach;
    }

    private void measure() {
        Cells cells = space.cells();
        int dimensions = space.axes().size();
        List<Part> ofKind = cells.holdings().stream()
                .map(holding -> parts.computeIfAbsent(
                        holding.rank(),
                        rank -> new Part(
                                Stream.generate(IntSummaryStatistics::new)
                                        .limit(dimensions)
                                        .toList(),
                                new ArrayList<>(Collections.nCopies(dimensions, 0.0)))))
                .toList();
        for (int cell = 0; cell < cells.size(); cell++) {
            for (int axis = 0; axis < dimensions; axis++) {
                ofKind.get(cells.kind(cell)).coordinates().get(axis).accept(cells.coordinate(cell, axis));
            }
        }
    }

    private void pull() {
        Cells cells = space.cells();
        int dimensions = space.axes().size();
        // For each axis, whether the rank ever falls, stays and rises along it.
        boolean[][] changes = new boolean[dimensions][3];
        for (int axis = 0; axis < dimensions; axis++) {
            boolean[] along = changes[axis];
            cells.neighbours(
                    axis,
                    (cell, next) -> along[
                            1
                                    + Integer.signum(cells.holding(next).rank()
                                            - cells.holding(cell).rank())] = true);
        }
        if (Arrays.stream(changes).anyMatch(along -> along[0] && along[2])) {
            setSideBySide();
            return;
        }
        double spread = dimensions < 3 ? FLAT_SPREAD : SOLID_SPREAD;
        for (int axis = 0; axis < dimensions; axis++) {
            if (changes[axis][0] || changes[axis][2]) {
                for (Part part : parts.values()) {
                    part.shift()
                            .set(
                                    axis,
                                    spread
                                            * (part.coordinates().get(axis).getAverage()
                                                    - space.extent(axis).middle()));
                }
            }
        }
    }

    private void setSideBySide() {
        sideBySide = true;
        boolean line = space.axes().size() == 1;
        int across = line ? 0 : 1;
        int columns = line ? parts.size() : (int) Math.ceil(Math.sqrt(parts.size()));
        int place = 0;
        for (Part part : parts.values()) {
            int row = place / columns;
            part.shift().set(0, row * PITCH_OF_COPIES * space.extent(0).length());
            part.shift()
                    .set(
                            across,
                            (place % columns)
                                    * PITCH_OF_COPIES
                                    * space.extent(across).length());
            place++;
        }
    }
}
