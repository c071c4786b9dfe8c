package ropewalk.viz.space;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/** One or two dimensions as a grid of squares, laid out like a matrix. */
final class FlatSpace implements Drawing {
    private static final double ROOM_FOR_AXES = 50;
    private static final double LEAST_LINE_HEIGHT = 16;
    private static final Lettering TICK = Lettering.NOTE.sized(10.5);

    private final Sketch sketch = new Sketch();
    private final Display display;
    private final Space space;
    private final int acrossAxis;
    private final double pitch;
    private final double rowHeight;

    FlatSpace(Display display, double side) {
        this.display = display;
        space = display.space();
        acrossAxis = space.axes().size() - 1;
        pitch = Math.min(44, (side - ROOM_FOR_AXES) / Math.max(display.length(acrossAxis), display.length(0)));
        rowHeight = acrossAxis == 0 ? Math.max(pitch, LEAST_LINE_HEIGHT) : pitch;
    }

    @Override
    public Figure draw(Set<Integer> marked) {
        IntStream.range(0, space.cells().size()).forEach(this::square);
        IntStream.range(0, space.cells().size()).forEach(this::halo);
        axes();
        return sketch.figure();
    }

    @Override
    public Figure frame(Mark.Target middle) {
        sketch.target(middle.outline(), middle.subject(), middle.hint());
        axes();
        return sketch.figure();
    }

    @Override
    public Projection projection() {
        Point across = new Point(pitch, 0);
        Point down = new Point(0, rowHeight);
        Point none = new Point(0, 0);
        return new Projection(
                acrossAxis == 0 ? List.of(across, down, none) : List.of(down, across, none), List.of(0.0, 0.0, 1.0));
    }

    private void square(int cell) {
        Point corner = centre(cell).plus(-pitch / 2, -rowHeight / 2);
        Ink ink = display.ink(space.cells().holding(cell), display.isFaint(cell));
        double gap = pitch * 0.05;
        sketch.box(
                corner.x() + gap, corner.y() + gap, pitch - 2 * gap, rowHeight - 2 * gap, pitch * 0.14, Pen.fill(ink));
        sketch.target(
                corner.x(),
                corner.y(),
                pitch,
                rowHeight,
                display.section().subject(cell),
                display.section().hint(cell));
    }

    /** An element that goes to the owner of a neighbour gets an arrowhead that points there; other receivers get dots. */
    private void halo(int cell) {
        List<Integer> borrowers = display.signs(cell);
        List<Point> directions =
                borrowers.stream().flatMap(rank -> towards(rank, cell).stream()).toList();
        if (directions.size() < borrowers.size() || borrowers.size() > 2) {
            SpaceFigure.haloDots(sketch, centre(cell), pitch, borrowers);
            return;
        }
        for (int index = 0; index < borrowers.size(); index++) {
            Point step = directions.get(index);
            double size = pitch * (borrowers.size() == 1 ? 0.27 : 0.2);
            double back = borrowers.size() == 1 ? -0.18 : 0.06;
            Point base = centre(cell).plus(step.x() * back * pitch, step.y() * back * pitch);
            SpaceFigure.haloArrow(sketch, base, step, size, borrowers.get(index));
        }
    }

    private Optional<Point> towards(int rank, int cell) {
        for (int axis = 0; axis <= acrossAxis; axis++) {
            for (int step : List.of(-1, 1)) {
                int neighbour = space.cells().beside(cell, axis, step);
                if (neighbour >= 0 && space.cells().holding(neighbour).rank() == rank) {
                    return Optional.of(axis == acrossAxis ? new Point(step, 0) : new Point(0, step));
                }
            }
        }
        return Optional.empty();
    }

    private void axes() {
        double right = display.length(acrossAxis) * pitch / 2;
        double bottom = (acrossAxis == 0 ? 1 : display.length(0)) * rowHeight / 2;
        sketch.reserve(-right, -bottom, 2 * right, 2 * bottom);
        double top = -bottom - 8;
        double widest = TICK.width(space.coordinate(space.extent(acrossAxis).greatest()));
        display.ticks(acrossAxis, pitch, widest + 5)
                .forEach((at, label) -> sketch.text(at * pitch, top, label, Anchor.MIDDLE, TICK));
        double end = right + Math.max(0, widest / 2 + 2 - pitch / 2);
        sketch.arrow(List.of(new Point(end + 1, top), new Point(end + 13, top)), Role.MUTED, 1);
        sketch.text(end + 16, top, space.axes().get(acrossAxis), Anchor.START, Lettering.SYMBOL.sized(13));
        if (acrossAxis == 0) {
            return;
        }
        double left = -right - 9;
        display.ticks(0, pitch, 13).forEach((at, label) -> sketch.text(left + 5, at * pitch, label, Anchor.END, TICK));
        double foot = bottom + Math.max(0, 6 - pitch / 2);
        sketch.arrow(List.of(new Point(left + 2, foot + 1), new Point(left + 2, foot + 14)), Role.MUTED, 1);
        sketch.text(left + 10, foot + 10, space.axes().get(0), Anchor.START, Lettering.SYMBOL.sized(13));
    }

    private Point centre(int cell) {
        return new Point(
                display.position(cell, acrossAxis) * pitch, acrossAxis == 0 ? 0 : display.position(cell, 0) * pitch);
    }
}
