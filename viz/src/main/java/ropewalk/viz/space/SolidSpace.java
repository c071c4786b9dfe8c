package ropewalk.viz.space;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/**
 * Three dimensions as unit cubes, painted from back to front. Only faces that no neighbour covers are drawn, so a full
 * box costs as much as its surface.
 */
final class SolidSpace {
    private static final double ROOM_FOR_RULERS = 24;
    /** How much darker the faces across each axis are. */
    private static final List<Double> SHADE = List.of(0.0, 0.28, 0.13);

    private final Sketch sketch = new Sketch();
    private final Space space;
    private final Camera camera;
    private final OptionalInt focus;
    private final List<Extent> extents;
    private final double diagonal;
    private final double unit;

    SolidSpace(Space space, Camera camera, OptionalInt focus, double side) {
        diagonal = side - ROOM_FOR_RULERS;
        this.space = space;
        this.camera = camera;
        this.focus = focus;
        extents = IntStream.range(0, 3).mapToObj(space::extent).toList();
        unit = diagonal
                / Math.sqrt(extents.stream()
                        .mapToDouble(extent -> extent.length() * extent.length())
                        .sum());
    }

    Figure draw() {
        // The figure keeps its size and middle while it turns.
        sketch.reserve(-diagonal / 2 - 12, -diagonal / 2, diagonal + 24, diagonal + 12);
        IntStream.range(0, 3).forEach(this::backWall);
        List<Space.Cell> shown = space.cells().stream().filter(this::inFocus).toList();
        Set<List<Integer>> filled = shown.stream().map(Space.Cell::at).collect(Collectors.toSet());
        shown.stream()
                .filter(cell -> IntStream.range(0, 3).anyMatch(axis -> exposed(cell, axis, filled)))
                .sorted(Comparator.comparingDouble(cell -> -camera.depth(centre(cell))))
                .forEach(cell -> IntStream.range(0, 3)
                        .filter(axis -> exposed(cell, axis, filled))
                        .forEach(axis -> face(cell, axis)));
        IntStream.range(0, 3).forEach(this::ruler);
        return sketch.figure();
    }

    private boolean inFocus(Space.Cell cell) {
        return focus.isEmpty()
                || cell.heldBy(focus.getAsInt())
                || cell.borrowers().contains(focus.getAsInt());
    }

    private boolean exposed(Space.Cell cell, int axis, Set<List<Integer>> filled) {
        return !filled.contains(cell.beside(axis, camera.nearSide(axis)));
    }

    private void face(Space.Cell cell, int axis) {
        double[] middle = moved(centre(cell), axis, 0.5 * camera.nearSide(axis));
        List<Point> outline = rectangle(middle, axis, 0.5, 0.5);
        Ink ink = cell.ink().blend(Role.BLACK, SHADE.get(axis));
        sketch.polygon(outline, Pen.fill(ink).outlined(ink.blend(Role.WHITE, 0.45), Math.min(0.7, unit / 20)));
        sketch.target(outline, space.subject(cell), space.hint(cell));
        if (outline.get(0).distance(outline.get(2)) > unit / 2 && outline.get(1).distance(outline.get(3)) > unit / 2) {
            SpaceFigure.haloDots(sketch, camera.project(middle, unit), unit * 0.8, SpaceFigure.borrowers(cell, focus));
        }
    }

    private void backWall(int axis) {
        double[] middle = moved(new double[3], axis, -half(axis) * camera.nearSide(axis));
        sketch.polygon(
                rectangle(middle, axis, half((axis + 1) % 3), half((axis + 2) % 3)),
                Pen.fill(Role.PANEL).outlined(Role.RULE, 1));
    }

    /** Labels an axis along one of its two edges on the box's silhouette, where no cube can hide it. */
    private void ruler(int axis) {
        int second = (axis + 1) % 3;
        int third = (axis + 2) % 3;
        double[] edge = moved(
                moved(new double[3], second, half(second) * camera.nearSide(second)),
                third,
                -half(third) * camera.nearSide(third));
        Point seen = camera.project(edge, unit);
        double side = (axis == 0 ? -seen.x() : seen.y()) > 0 ? 1 : -1;
        double[] middle =
                Arrays.stream(edge).map(coordinate -> coordinate * side).toArray();
        Point step = camera.project(moved(new double[3], axis, 1), unit);
        double pitch = Math.hypot(step.x(), step.y());
        if (pitch * extents.get(axis).length() < 12) {
            return;
        }
        Point at = camera.project(middle, unit);
        double sign = Math.signum(-step.y() * at.x() + step.x() * at.y());
        Point outwards = new Point(-step.y() * sign / pitch, step.x() * sign / pitch);
        for (int tick : extents.get(axis).ticks(pitch, 15)) {
            Point foot =
                    camera.project(moved(middle, axis, tick - extents.get(axis).middle()), unit);
            sketch.text(
                    foot.x() + 10 * outwards.x(),
                    foot.y() + 10 * outwards.y(),
                    space.coordinate(tick),
                    Anchor.MIDDLE,
                    Lettering.NOTE.sized(10.5));
        }
        sketch.text(
                at.x() + 27 * outwards.x(),
                at.y() + 27 * outwards.y(),
                space.axes().get(axis),
                Anchor.MIDDLE,
                Lettering.SYMBOL);
    }

    /** The rectangle across an axis, with the given half-lengths along the next two. */
    private List<Point> rectangle(double[] middle, int axis, double first, double second) {
        return Stream.of(
                        new Point(-first, -second),
                        new Point(first, -second),
                        new Point(first, second),
                        new Point(-first, second))
                .map(corner -> camera.project(
                        moved(moved(middle, (axis + 1) % 3, corner.x()), (axis + 2) % 3, corner.y()), unit))
                .toList();
    }

    private double half(int axis) {
        return extents.get(axis).length() / 2;
    }

    private double[] centre(Space.Cell cell) {
        return IntStream.range(0, 3)
                .mapToDouble(axis -> cell.at().get(axis) - extents.get(axis).middle())
                .toArray();
    }

    private static double[] moved(double[] at, int axis, double distance) {
        double[] moved = at.clone();
        moved[axis] += distance;
        return moved;
    }
}
