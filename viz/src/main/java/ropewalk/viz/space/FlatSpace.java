package ropewalk.viz.space;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/** One or two dimensions as a grid of squares, laid out like a matrix. */
final class FlatSpace {
    private static final double ROOM_FOR_AXES = 50;

    private static final Lettering TICK = Lettering.NOTE.sized(10.5);

    private final Sketch sketch = new Sketch();
    private final Space space;
    private final OptionalInt focus;
    private final int acrossAxis;
    private final Extent across;
    private final Extent down;
    private final double pitch;

    FlatSpace(Space space, OptionalInt focus, double side) {
        this.space = space;
        this.focus = focus;
        acrossAxis = space.axes().size() - 1;
        across = space.extent(acrossAxis);
        down = acrossAxis == 0 ? new Extent(0, 0) : space.extent(0);
        pitch = Math.min(44, (side - ROOM_FOR_AXES) / Math.max(across.length(), down.length()));
    }

    Figure draw() {
        space.cells().forEach(this::square);
        Map<List<Integer>, Space.Cell> cells = space.byPosition();
        space.cells().forEach(cell -> halo(cell, cells));
        axes();
        return sketch.figure();
    }

    private void square(Space.Cell cell) {
        Point corner = centre(cell).plus(-pitch / 2, -pitch / 2);
        Ink ink = cell.ink();
        if (focus.isPresent() && !cell.heldBy(focus.getAsInt())) {
            ink = ink.blend(Role.PAPER, cell.borrowers().contains(focus.getAsInt()) ? 0.35 : 0.88);
        }
        double gap = pitch * 0.05;
        sketch.box(corner.x() + gap, corner.y() + gap, pitch - 2 * gap, pitch - 2 * gap, pitch * 0.14, Pen.fill(ink));

        sketch.target(corner.x(), corner.y(), pitch, pitch, space.subject(cell), space.hint(cell));
    }

    /** An element that goes to the owner of a neighbour gets an arrowhead that points there; other receivers get dots. */
    private void halo(Space.Cell cell, Map<List<Integer>, Space.Cell> cells) {
        List<Integer> borrowers = SpaceFigure.borrowers(cell, focus);
        List<Point> directions = borrowers.stream()
                .flatMap(rank -> towards(rank, cell, cells).stream())
                .toList();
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

    private Optional<Point> towards(int rank, Space.Cell cell, Map<List<Integer>, Space.Cell> cells) {
        for (int axis = 0; axis <= acrossAxis; axis++) {
            for (int step : List.of(-1, 1)) {
                Space.Cell neighbour = cells.get(cell.beside(axis, step));
                if (neighbour != null && neighbour.rank() == rank) {
                    return Optional.of(axis == acrossAxis ? new Point(step, 0) : new Point(0, step));
                }
            }
        }
        return Optional.empty();
    }

    private void axes() {
        for (int tick : across.ticks(pitch, TICK.width(space.coordinate(across.greatest())) + 5)) {
            sketch.text(
                    (tick - (double) across.least()) * pitch,
                    -pitch / 2 - 8,
                    space.coordinate(tick),
                    Anchor.MIDDLE,
                    TICK);
        }
        double right = (across.length() - 1) * pitch + Math.max(8, pitch / 2);
        sketch.arrow(
                List.of(new Point(right + 1, -pitch / 2 - 8), new Point(right + 13, -pitch / 2 - 8)), Role.MUTED, 1);
        sketch.text(right + 16, -pitch / 2 - 8, space.axes().get(acrossAxis), Anchor.START, Lettering.SYMBOL.sized(13));
        if (acrossAxis == 0) {
            return;
        }
        double left = -pitch / 2 - 9;
        for (int tick : down.ticks(pitch, 13)) {
            sketch.text(left + 5, (tick - (double) down.least()) * pitch, space.coordinate(tick), Anchor.END, TICK);
        }
        double bottom = (down.length() - 1) * pitch + Math.max(6, pitch / 2);
        sketch.arrow(List.of(new Point(left + 2, bottom + 1), new Point(left + 2, bottom + 14)), Role.MUTED, 1);
        sketch.text(left + 10, bottom + 10, space.axes().get(0), Anchor.START, Lettering.SYMBOL.sized(13));
    }

    private Point centre(Space.Cell cell) {
        double row = acrossAxis == 0 ? 0 : cell.at().get(0) - (double) down.least();
        return new Point((cell.at().get(acrossAxis) - (double) across.least()) * pitch, row * pitch);
    }
}
