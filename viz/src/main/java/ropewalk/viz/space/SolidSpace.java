package ropewalk.viz.space;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/**
 * Three dimensions as unit cubes, painted from back to front. Only faces that no neighbour covers are drawn, so a full
 * box costs as much as its surface.
 */
final class SolidSpace implements Drawing {
    private static final double ROOM_FOR_RULERS = 24;
    /** How much darker the faces across each axis are. */
    static final List<Double> SHADE = List.of(0.0, 0.28, 0.13);

    private static final double SEEN_THROUGH = 0.62;

    /** A tick's label. Where two rulers meet, the later one gives way. */
    private record Label(Point at, double width) {
        boolean crowds(Label other) {
            return Math.abs(at.x() - other.at.x()) < (width + other.width) / 2 + 4
                    && Math.abs(at.y() - other.at.y()) < 11;
        }
    }

    private final Sketch sketch = new Sketch();
    private final List<Label> labels = new ArrayList<>();
    private final Display display;
    private final Space space;
    private final Camera camera;
    private final double diagonal;
    private final double unit;

    SolidSpace(Display display, Camera camera, double side) {
        this.display = display;
        this.camera = camera;
        space = display.space();
        diagonal = side - ROOM_FOR_RULERS;
        unit = diagonal / Math.hypot(Math.hypot(display.length(0), display.length(1)), display.length(2));
        // The figure keeps its size and middle while it turns.
        sketch.reserve(-diagonal / 2 - 12, -diagonal / 2, diagonal + 24, diagonal + 12);
        IntStream.range(0, 3).forEach(this::backWall);
    }

    /** If a marked cube is buried, the others turn pale and the marked ones are drawn over them. */
    @Override
    public Figure draw(Set<Integer> marked) {
        int near = projection().nearFaces();
        boolean seenThrough = marked.stream().anyMatch(cell -> (display.openFaces(cell) & near) == 0);
        backToFront(IntStream.range(0, space.cells().size()).filter(cell -> (display.openFaces(cell) & near) != 0))
                .filter(cell -> !(seenThrough && marked.contains(cell)))
                .forEach(cell -> cube(cell, display.openFaces(cell), seenThrough));
        if (seenThrough) {
            backToFront(marked.stream().mapToInt(Integer::intValue))
                    .forEach(cell -> cube(cell, facesAmong(cell, marked), false));
        }
        IntStream.range(0, 3).forEach(this::ruler);
        return sketch.figure();
    }

    @Override
    public Figure frame(Mark.Target middle) {
        sketch.target(middle.outline(), middle.subject(), middle.hint());
        IntStream.range(0, 3).forEach(this::ruler);
        return sketch.figure();
    }

    @Override
    public Projection projection() {
        List<double[]> steps = IntStream.range(0, 3)
                .mapToObj(axis -> moved(new double[3], axis, 1))
                .toList();
        return new Projection(
                steps.stream().map(step -> camera.project(step, unit)).toList(),
                steps.stream().map(camera::depth).toList());
    }

    private Stream<Integer> backToFront(IntStream cells) {
        return cells.mapToObj(cell -> Map.entry(cell, -camera.depth(centre(cell))))
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private int facesAmong(int cell, Set<Integer> others) {
        int faces = 0;
        for (int axis = 0; axis < 3; axis++) {
            int next = space.cells().beside(cell, axis, camera.nearSide(axis));
            if (!others.contains(next) || !display.areJoined(cell, next)) {
                faces |= Display.face(axis, camera.nearSide(axis));
            }
        }
        return faces;
    }

    private void cube(int cell, int faces, boolean pale) {
        IntStream.range(0, 3)
                .filter(axis -> (faces & Display.face(axis, camera.nearSide(axis))) != 0)
                .forEach(axis -> face(cell, axis, pale));
    }

    private void face(int cell, int axis, boolean pale) {
        double[] middle = moved(centre(cell), axis, 0.5 * camera.nearSide(axis));
        List<Point> outline = rectangle(middle, axis, 0.5, 0.5);
        Ink ink = display.ink(space.cells().holding(cell), false).blend(Role.BLACK, SHADE.get(axis));
        double fade = pale ? SEEN_THROUGH : 0;
        sketch.polygon(
                outline,
                Pen.fill(ink.blend(Role.PAPER, fade))
                        .outlined(ink.blend(Role.WHITE, 0.45).blend(Role.PAPER, fade), Math.min(0.7, unit / 20)));
        sketch.target(
                outline, display.section().subject(cell), display.section().hint(cell));
        if (!pale
                && outline.get(0).distance(outline.get(2)) > unit / 2
                && outline.get(1).distance(outline.get(3)) > unit / 2) {
            SpaceFigure.haloDots(sketch, camera.project(middle, unit), unit * 0.8, display.signs(cell));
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
        if (pitch * display.length(axis) < 12) {
            return;
        }
        Point at = camera.project(middle, unit);
        double sign = Math.signum(-step.y() * at.x() + step.x() * at.y());
        Point outwards = new Point(-step.y() * sign / pitch, step.x() * sign / pitch);
        Lettering figures = Lettering.NOTE.sized(10.5);
        double widest = figures.width(space.coordinate(space.extent(axis).greatest()));
        double clear = 7 + Math.abs(outwards.x()) * widest / 2 + 2 * Math.abs(outwards.y());
        // Labels keep clear of each other either sideways or vertically.
        double room = Math.min((widest + 5) * pitch / Math.abs(step.x()), 13 * pitch / Math.abs(step.y()));
        display.ticks(axis, pitch, Math.max(15, room)).forEach((position, label) -> {
            Point foot = camera.project(moved(middle, axis, position), unit);
            Label wanted = new Label(foot.plus(clear * outwards.x(), clear * outwards.y()), figures.width(label));
            if (labels.stream().noneMatch(wanted::crowds)) {
                labels.add(wanted);
                sketch.text(wanted.at().x(), wanted.at().y(), label, Anchor.MIDDLE, figures);
            }
        });
        double beyond = 2 * clear
                + 5
                + Math.abs(outwards.x()) * Lettering.SYMBOL.width(space.axes().get(axis)) / 2;
        sketch.text(
                at.x() + beyond * outwards.x(),
                at.y() + beyond * outwards.y(),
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
        return display.length(axis) / 2;
    }

    private double[] centre(int cell) {
        return IntStream.range(0, 3)
                .mapToDouble(axis -> display.position(cell, axis))
                .toArray();
    }

    private static double[] moved(double[] at, int axis, double distance) {
        double[] moved = at.clone();
        moved[axis] += distance;
        return moved;
    }
}
