package ropewalk.viz.space;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Highlights;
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
        return of(new Display(Section.of(space), Staging.PLAIN.withFocus(focus)), camera, Highlights.NONE, side);
    }

    /** A large section is drawn in steps. The highlighted cells are all in sight, for a view to outline. */
    public static Figure of(Display display, Camera camera, Highlights highlights, double side) {
        Display drawn = display.inSteps();
        Space space = drawn.space();
        Figure body = drawn.section().isOfNothing()
                ? Figures.text("Nothing to draw at these sizes", Lettering.NOTE)
                : Drawing.of(drawn, camera, side)
                        .draw(drawn.section().marked(highlights).keySet());
        return titled(space.name(), space.caption(), body, side);
    }

    static Figure titled(String name, String caption, Figure body, double side) {
        Figure title = Figures.flow(
                8,
                side,
                Anchor.MIDDLE,
                List.of(Figures.text(name, Lettering.HEADING), Figures.text(caption, Lettering.NOTE.sized(12.5))));
        return Figures.column(3, Anchor.MIDDLE, title, body);
    }

    /** Explains the colours, and those signs that occur in the spaces. */
    public static Figure legend(int ranks, List<Space> spaces, double width) {
        return legend(ranks, spaces, List.of(), width);
    }

    /** The keys that explain the outlines of playback. */
    public static List<Figure> playbackKeys() {
        return List.of(
                outlineKey(Emphasis.PICKED, "running"),
                outlineKey(Emphasis.READ, "read"),
                outlineKey(Emphasis.WRITTEN, "written"));
    }

    public static Figure legend(int ranks, List<Space> spaces, List<Figure> moreKeys, double width) {
        int room = Math.max(4, (int) (width - 60) / 25);
        List<Figure> badges = new ArrayList<>(List.of(Figures.text("Rank", Lettering.NOTE)));
        IntStream.range(0, Math.min(ranks, room)).mapToObj(Figures::rankBadge).forEach(badges::add);
        if (ranks > room) {
            badges.add(Figures.text("… " + (ranks - 1), Lettering.NOTE));
        }
        List<Figure> keys = new ArrayList<>(List.of(Figures.row(4, Anchor.MIDDLE, badges)));
        List<Holding> cells = spaces.stream()
                .flatMap(space -> space.cells().holdings().stream())
                .toList();
        cells.stream()
                .filter(cell -> cell.rank() == Space.Cell.SHARED)
                .findAny()
                .ifPresent(cell -> {
                    Sketch swatch = new Sketch();
                    swatch.box(0, 0, 14, 14, 3, Pen.fill(cell.ink()));
                    keys.add(key(swatch, "on several ranks"));
                });
        if (halos(spaces, true).findAny().isPresent()) {
            Sketch swatch = new Sketch();
            swatch.box(0, 0, 17, 17, 3, Pen.fill(whitened(new Ink.OfRank(0))));
            keys.add(key(swatch, "whitened: halo"));
        }
        if (halos(spaces, false).findAny().isPresent()) {
            Sketch swatch = new Sketch();
            swatch.box(0, 0, 17, 17, 3, Pen.fill(new Ink.OfRank(0)));
            haloDots(swatch, new Point(8.5, 8.5), 20, List.of(1));
            swatch.box(19, 0, 17, 17, 3, Pen.fill(new Ink.OfRank(0)));
            haloArrow(swatch, new Point(27.5, 5), new Point(0, 1), 5, 1);
            keys.add(key(swatch, "halo: sent to that rank"));
        }
        halos(spaces, false)
                .filter(borrowers -> borrowers.size() > MOST_DOTS)
                .findAny()
                .ifPresent(many -> {
                    Sketch swatch = new Sketch();
                    swatch.box(0, 0, 17, 17, 3, Pen.fill(new Ink.OfRank(0)));
                    haloDots(swatch, new Point(8.5, 8.5), 20, many);
                    keys.add(key(swatch, "sent to many"));
                });
        keys.addAll(moreKeys);
        return Figures.flow(16, width, Anchor.MIDDLE, keys);
    }

    static Ink whitened(Ink ink) {
        return ink.blend(Ink.Role.WHITE, 0.55);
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

    private static Stream<List<Integer>> halos(List<Space> spaces, boolean large) {
        return spaces.stream()
                .filter(space -> space.isLarge() == large)
                .flatMap(space -> space.cells().holdings().stream())
                .map(Holding::borrowers)
                .filter(borrowers -> !borrowers.isEmpty());
    }

    private static Figure outlineKey(Emphasis emphasis, String meaning) {
        Sketch swatch = new Sketch();
        swatch.box(0, 0, 12, 12, 0, Pen.line(emphasis.ink(), 2));
        return key(swatch, meaning);
    }

    private static Figure key(Sketch swatch, String meaning) {
        return Figures.row(5, swatch.figure(), Figures.text(meaning, Lettering.NOTE));
    }
}
