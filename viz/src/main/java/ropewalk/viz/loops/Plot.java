package ropewalk.viz.loops;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;
import ropewalk.viz.space.Camera;
import ropewalk.viz.space.Extent;

/** A box of one to three axes on the page. As in a matrix, the first of several points down and the second to the right. */
final class Plot {
    static final double WIDEST_PITCH = 66;

    private static final double ROOM_FOR_AXES = 56;
    private static final Lettering TICK = Lettering.NOTE.sized(10.5);

    private final List<String> names;
    private final List<Extent> extents;
    private final Camera camera;
    private final double pitch;

    Plot(List<String> names, List<Extent> extents, Camera camera, double side, double widestPitch) {
        this.names = names;
        this.extents = extents;
        this.camera = camera;
        double reach = isSolid()
                ? Math.sqrt(extents.stream()
                        .mapToDouble(extent -> extent.length() * extent.length())
                        .sum())
                : extents.stream().mapToDouble(Extent::length).max().orElse(1);
        this.pitch = Math.min(widestPitch, Math.max(1, side - ROOM_FOR_AXES) / reach);
    }

    /** The least box around some points. */
    static List<Extent> around(Collection<List<Long>> points, int dimensions) {
        return IntStream.range(0, dimensions)
                .mapToObj(axis -> new Extent(
                        (int) points.stream()
                                .mapToLong(point -> point.get(axis))
                                .min()
                                .orElse(0),
                        (int) points.stream()
                                .mapToLong(point -> point.get(axis))
                                .max()
                                .orElse(0)))
                .toList();
    }

    boolean isSolid() {
        return names.size() == 3;
    }

    double pitch() {
        return pitch;
    }

    Point at(List<? extends Number> coordinates) {
        double[] centred = centred(coordinates);
        return isSolid()
                ? camera.project(centred, pitch)
                : names.size() == 1
                        ? new Point(centred[0] * pitch, 0)
                        : new Point(centred[1] * pitch, centred[0] * pitch);
    }

    /** Greater for what is farther from the viewer. */
    double depth(List<? extends Number> coordinates) {
        return isSolid() ? camera.depth(centred(coordinates)) : 0;
    }

    private double[] centred(List<? extends Number> coordinates) {
        return IntStream.range(0, names.size())
                .mapToDouble(axis ->
                        coordinates.get(axis).doubleValue() - extents.get(axis).middle())
                .toArray();
    }

    /** The axes with their ticks, and for a solid the edges of its box. */
    void frame(Sketch sketch) {
        if (isSolid()) {
            double radius = pitch
                            * Math.sqrt(extents.stream()
                                    .mapToDouble(extent -> extent.length() * extent.length())
                                    .sum())
                            / 2
                    + 24;
            // The figure keeps its size and middle while it turns.
            sketch.reserve(-radius, -radius, 2 * radius, 2 * radius);
        }
        for (int axis = 0; axis < names.size(); axis++) {
            List<List<Double>> edges = edgesAlong(axis);
            for (List<Double> edge : isSolid() ? edges : List.<List<Double>>of()) {
                sketch.line(
                        List.of(
                                at(along(edge, axis, extents.get(axis).least() - 0.5)),
                                at(along(edge, axis, extents.get(axis).greatest() + 0.5))),
                        Pen.line(Role.RULE, 0.8));
            }
            boolean upright = axis == 0 && names.size() > 1;
            ruler(
                    sketch,
                    axis,
                    Collections.min(
                            edges,
                            Comparator.comparingDouble(
                                    edge -> upright ? at(edge).x() : isSolid() ? -at(edge).y() : at(edge).y())));
        }
    }

    /** The middle of each of the box's edges along an axis. */
    private List<List<Double>> edgesAlong(int axis) {
        List<List<Double>> edges = List.of(extents.stream().map(Extent::middle).toList());
        for (int other :
                IntStream.range(0, names.size()).filter(other -> other != axis).toArray()) {
            Extent extent = extents.get(other);
            edges = edges.stream()
                    .flatMap(edge -> Stream.of(
                            along(edge, other, extent.least() - 0.5), along(edge, other, extent.greatest() + 0.5)))
                    .toList();
        }
        return edges;
    }

    private static List<Double> along(List<Double> point, int axis, double coordinate) {
        List<Double> moved = new ArrayList<>(point);
        moved.set(axis, coordinate);
        return moved;
    }

    private void ruler(Sketch sketch, int axis, List<Double> edge) {
        Extent extent = extents.get(axis);
        Point middle = at(edge);
        Point next = at(along(edge, axis, extent.middle() + 1));
        double step = middle.distance(next);
        if (step * extent.length() < 12 && isSolid()) {
            return;
        }
        Point across = new Point((next.y() - middle.y()) / step, (middle.x() - next.x()) / step);
        double sign = names.size() == 1 ? -1.6 : Math.signum(across.x() * middle.x() + across.y() * middle.y());
        Point outwards = new Point(across.x() * sign, across.y() * sign);
        for (int tick : extent.ticks(step, TICK.width(Quantities.signed(extent.greatest())) + 9)) {
            Point foot = at(along(edge, axis, tick));
            sketch.text(
                    foot.x() + 10 * outwards.x(),
                    foot.y() + 10 * outwards.y(),
                    Quantities.signed(tick),
                    Anchor.MIDDLE,
                    TICK);
        }
        double beyond = 26 + Math.abs(outwards.x()) * Lettering.SYMBOL.width(names.get(axis)) / 2;
        sketch.text(
                middle.x() + beyond * outwards.x(),
                middle.y() + beyond * outwards.y(),
                names.get(axis),
                Anchor.MIDDLE,
                Lettering.SYMBOL);
    }
}
