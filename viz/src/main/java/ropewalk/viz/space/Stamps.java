package ropewalk.viz.space;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import ropewalk.viz.draw.Point;

/**
 * The pixels of a cube. Under a parallel projection all cubes look alike, so each set of faces is rasterised once for
 * each quarter-pixel position, and then stamped.
 */
final class Stamps {
    static final int PHASES = 4;
    /** The low bits of a stamp's entry: twice the axis of the face, plus one on its edge. */
    static final int SHADE_BITS = 3;

    /** A face grows by as much as the phase can be out, so that no seam opens. */
    private static final double GROWTH = 0.72 / PHASES;

    private static final double SMALLEST_WITH_EDGES = 6;

    private final Projection projection;
    private final int rowLength;
    private final int[][] stamps = new int[64 * PHASES * PHASES][];

    Stamps(Projection projection, int rowLength) {
        this.projection = projection;
        this.rowLength = rowLength;
    }

    /** Each entry is the offset of a pixel from the one that holds the cube's middle, above its shade. */
    int[] of(int faces, int phaseX, int phaseY) {
        int index = (faces * PHASES + phaseX) * PHASES + phaseY;
        if (stamps[index] == null) {
            stamps[index] = rasterise(faces, new Point((phaseX + 0.5) / PHASES, (phaseY + 0.5) / PHASES));
        }
        return stamps[index];
    }

    private int[] rasterise(int faces, Point middle) {
        IntStream.Builder entries = IntStream.builder();
        int[] axes = IntStream.range(0, 3)
                .filter(axis -> (faces & Display.face(axis, projection.nearSide(axis))) != 0)
                .toArray();
        for (int axis : axes) {
            face(axis, middle, entries);
        }
        int[] stamp = entries.build().toArray();
        // A cell that is smaller than a pixel must not vanish.
        return stamp.length == 0 && projection.reach().x() < 1 ? new int[] {2 * axes[axes.length - 1]} : stamp;
    }

    private void face(int axis, Point middle, IntConsumer entries) {
        Point normal = projection.steps().get(axis);
        Point u = projection.steps().get((axis + 1) % 3);
        Point v = projection.steps().get((axis + 2) % 3);
        double area = Math.abs(u.x() * v.y() - u.y() * v.x());
        if (area < 1e-9) {
            return;
        }
        double lengthU = Math.hypot(u.x(), u.y());
        double lengthV = Math.hypot(v.x(), v.y());
        boolean edged = Math.min(lengthU, lengthV) >= SMALLEST_WITH_EDGES / 2
                && Math.max(lengthU, lengthV) >= SMALLEST_WITH_EDGES
                && area >= 20;
        Point centre =
                middle.plus(normal.x() * projection.nearSide(axis) / 2, normal.y() * projection.nearSide(axis) / 2);
        // The face's own box keeps a sharp corner from growing into a spike.
        double reachX = (Math.abs(u.x()) + Math.abs(v.x())) / 2 + GROWTH;
        double reachY = (Math.abs(u.y()) + Math.abs(v.y())) / 2 + GROWTH;
        for (int y = (int) Math.ceil(centre.y() - reachY - 0.5); y + 0.5 <= centre.y() + reachY; y++) {
            for (int x = (int) Math.ceil(centre.x() - reachX - 0.5); x + 0.5 <= centre.x() + reachX; x++) {
                double dx = x + 0.5 - centre.x();
                double dy = y + 0.5 - centre.y();
                double inside = Math.min(
                        (area / 2 - Math.abs(dx * v.y() - dy * v.x())) / lengthV,
                        (area / 2 - Math.abs(dx * u.y() - dy * u.x())) / lengthU);
                if (inside > -GROWTH) {
                    entries.accept(((y * rowLength + x) << SHADE_BITS) + 2 * axis + (edged && inside < 0.5 ? 1 : 0));
                }
            }
        }
    }
}
