package ropewalk.viz.space;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.draw.Theme;

/** A large display, drawn point by point into a {@link Raster}. Only its axes are a figure. */
public final class Cloud {
    private static final int SHADES = 1 << Stamps.SHADE_BITS;
    private static final int OPAQUE = 0xFF000000;
    private static final double SMALLEST_MARK = 4;

    /** The middle of the cloud's box. */
    private record Middle() implements Subject {}

    /** The cloud from one side, at one size. */
    public final class View {
        private final Figure frame;
        private final Projection projection;

        private View(Camera camera, double side) {
            Drawing drawing = Drawing.of(display, camera, side);
            Space space = display.space();

            Figure axes = drawing.frame(new Mark.Target(List.of(new Point(0, 0)), new Middle(), ""));
            frame = SpaceFigure.titled(space.name(), space.caption(), axes, side);
            projection = drawing.projection();
        }

        /** The title, the walls and the axes, which go under the points. */
        public Figure frame() {
            return frame;
        }

        /** What a pixel of the raster that this view was last painted into shows, as a target with the given outline. */
        public Optional<Mark.Target> targetAt(Raster raster, int x, int y, List<Point> outline) {
            int point = raster.pointAt(x, y);
            return point == Raster.NOTHING
                    ? Optional.empty()
                    : Optional.of(new Mark.Target(
                            outline,
                            display.section().subject(cells[point]),
                            display.section().hint(cells[point])));
        }

        /** Draws the points to fit the frame, when its corner is at a pixel position and it is magnified by a scale. */
        public void paint(Raster raster, Point corner, double scale, Theme theme, Highlights highlights) {
            Point middle = frame.targets().get(0).outline().get(0);
            Point origin = corner.plus(middle.x() * scale, middle.y() * scale);
            Projection scaled = projection.scaled(scale);
            raster.project(positions, faces, scaled, origin);
            raster.shade(tones, palette(theme));
            // Marks go over the points, so that those inside a solid show too.
            List<Map.Entry<Integer, Emphasis>> marks = display.section().marked(highlights).entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .toList();
            double side = Math.max(SMALLEST_MARK, scaled.reach().x());
            marks.forEach(mark ->
                    raster.square(place(mark.getKey(), scaled, origin), side + 3, OPAQUE | theme.rgb(Ink.Role.PAPER)));
            marks.forEach(mark -> raster.square(
                    place(mark.getKey(), scaled, origin),
                    side,
                    OPAQUE | theme.rgb(mark.getValue().ink())));
        }
    }

    private final Display display;
    private final int[] cells;
    private final float[] positions;
    private final byte[] faces;
    private final int[] tones;

    public Cloud(Display display) {
        this.display = display;
        Cells all = display.space().cells();
        cells = IntStream.range(0, all.size())
                .filter(cell -> display.openFaces(cell) != 0)
                .toArray();
        positions = new float[3 * cells.length];
        faces = new byte[cells.length];
        tones = new int[cells.length];
        int dimensions = display.dimensions();
        for (int point = 0; point < cells.length; point++) {
            int cell = cells[point];
            for (int axis = 0; axis < dimensions; axis++) {
                positions[3 * point + axis] = (float) display.position(cell, axis);
            }
            if (dimensions < 3 && !all.holding(cell).borrowers().isEmpty()) {
                // Nearer than its neighbours, so that a halo thinner than a pixel is seen.
                positions[3 * point + 2] = -1;
            }
            faces[point] = (byte) (dimensions < 3 ? Display.face(2, -1) : display.openFaces(cell));
            tones[point] = SHADES * (2 * all.kind(cell) + (display.isFaint(cell) ? 1 : 0));
        }
    }

    /** The picture is about {@code side} wide and high. */
    public View view(Camera camera, double side) {
        return new View(camera, side);
    }

    private Point place(int cell, Projection projection, Point origin) {
        Point at = origin;
        for (int axis = 0; axis < display.dimensions(); axis++) {
            Point step = projection.steps().get(axis);
            at = at.plus(step.x() * display.position(cell, axis), step.y() * display.position(cell, axis));
        }
        return at;
    }

    private int[] palette(Theme theme) {
        List<Holding> holdings = display.space().cells().holdings();
        int[] palette = new int[2 * SHADES * holdings.size()];
        for (int tone = 0; tone < 2 * holdings.size(); tone++) {
            Holding holding = holdings.get(tone / 2);
            Ink ink = display.ink(holding, tone % 2 == 1);
            for (int axis = 0; axis < 3; axis++) {
                Ink face = ink.blend(Ink.Role.BLACK, display.isSolid() ? SolidSpace.SHADE.get(axis) : 0);
                palette[SHADES * tone + 2 * axis] = OPAQUE | theme.rgb(face);
                palette[SHADES * tone + 2 * axis + 1] = OPAQUE | theme.rgb(face.blend(Ink.Role.WHITE, 0.22));
            }
        }
        return palette;
    }
}
