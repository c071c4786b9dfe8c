package ropewalk.viz.space;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/** Draws a space of up to three dimensions under its name, and the legend that such figures share. */
public final class SpaceFigure {
    private static final int MOST_DOTS = 4;

    private SpaceFigure() {}

    /** The picture is about {@code side} wide and high. With a focus, only what that rank holds and receives is coloured. */
    public static Figure of(Space space, Camera camera, OptionalInt focus, double side) {
        Figure body;
        if (space.cells().isEmpty() || space.axes().isEmpty()) {
            body = Figures.text("Nothing to draw at these sizes", Lettering.NOTE);
        } else if (space.axes().size() < 3) {
            body = new FlatSpace(space, focus, side).draw();
        } else {
            body = new SolidSpace(space, camera, focus, side).draw();
        }
        Figure title = Figures.flow(
                8,
                side,
                Anchor.MIDDLE,
                List.of(
                        Figures.text(space.name(), Lettering.HEADING),
                        Figures.text(space.caption(), Lettering.NOTE.sized(12.5))));
        return Figures.column(3, Anchor.MIDDLE, title, body);
    }

    /** Explains the colours, and those signs that occur in the spaces. */
    public static Figure legend(int ranks, List<Space> spaces, double width) {
        int room = Math.max(4, (int) (width - 60) / 25);
        List<Figure> badges = new ArrayList<>(List.of(Figures.text("Rank", Lettering.NOTE)));
        IntStream.range(0, Math.min(ranks, room)).mapToObj(Figures::rankBadge).forEach(badges::add);
        if (ranks > room) {
            badges.add(Figures.text("… " + (ranks - 1), Lettering.NOTE));
        }
        List<Figure> keys = new ArrayList<>(List.of(Figures.row(4, Anchor.MIDDLE, badges)));
        List<Space.Cell> cells =
                spaces.stream().flatMap(space -> space.cells().stream()).toList();
        cells.stream()
                .filter(cell -> cell.rank() == Space.Cell.SHARED)
                .findAny()
                .ifPresent(cell -> {
                    Sketch swatch = new Sketch();
                    swatch.box(0, 0, 14, 14, 3, Pen.fill(cell.ink()));
                    keys.add(key(swatch, "on several ranks"));
                });
        if (cells.stream().anyMatch(cell -> !cell.borrowers().isEmpty())) {
            Sketch swatch = new Sketch();
            swatch.box(0, 0, 17, 17, 3, Pen.fill(new Ink.OfRank(0)));
            haloDots(swatch, new Point(8.5, 8.5), 20, List.of(1));
            swatch.box(19, 0, 17, 17, 3, Pen.fill(new Ink.OfRank(0)));
            haloArrow(swatch, new Point(27.5, 5), new Point(0, 1), 5, 1);
            keys.add(key(swatch, "halo: sent to that rank"));
        }
        cells.stream()
                .map(Space.Cell::borrowers)
                .filter(borrowers -> borrowers.size() > MOST_DOTS)
                .findAny()
                .ifPresent(many -> {
                    Sketch swatch = new Sketch();
                    swatch.box(0, 0, 17, 17, 3, Pen.fill(new Ink.OfRank(0)));
                    haloDots(swatch, new Point(8.5, 8.5), 20, many);
                    keys.add(key(swatch, "sent to many"));
                });
        if (spaces.stream().anyMatch(space -> space.axes().size() > 2)) {
            keys.add(Figures.text("Drag to turn", Lettering.NOTE));
        }
        return Figures.flow(16, width, Anchor.MIDDLE, keys);
    }

    static List<Integer> borrowers(Space.Cell cell, OptionalInt focus) {
        return cell.borrowers().stream()
                .filter(rank -> focus.orElse(rank) == rank)
                .toList();
    }

    /** A dot for each rank that receives a cell, on a ring if there are several, or one white dot for many. */
    static void haloDots(Sketch sketch, Point centre, double size, List<Integer> borrowers) {
        int count = borrowers.size();
        if (count > MOST_DOTS) {
            sketch.disc(centre, size * 0.2, Pen.fill(Ink.Role.WHITE));
            return;
        }
        double ring = count == 1 ? 0 : size * 0.21;
        double radius = size * (count == 1 ? 0.2 : 0.15);
        for (int index = 0; index < count; index++) {
            double angle = 2 * Math.PI * index / count;
            Pen pen = Pen.fill(new Ink.OfRank(borrowers.get(index))).outlined(Ink.Role.WHITE, radius * 0.3);
            sketch.disc(centre.plus(ring * Math.sin(angle), -ring * Math.cos(angle)), radius, pen);
        }
    }

    /** An arrowhead in a rank's colour, twice {@code size} wide, that points along a unit step. */
    static void haloArrow(Sketch sketch, Point base, Point step, double size, int borrower) {
        double dx = step.x() * size;
        double dy = step.y() * size;
        sketch.polygon(
                List.of(base.plus(1.7 * dx, 1.7 * dy), base.plus(-dy, dx), base.plus(dy, -dx)),
                Pen.fill(new Ink.OfRank(borrower)).outlined(Ink.Role.WHITE, size * 0.22));
    }

    private static Figure key(Sketch swatch, String meaning) {
        return Figures.row(5, swatch.figure(), Figures.text(meaning, Lettering.NOTE));
    }
}
