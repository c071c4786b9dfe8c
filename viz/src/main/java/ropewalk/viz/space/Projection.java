package ropewalk.viz.space;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.viz.draw.Point;

/**
 * A parallel projection of three axes.
 *
 * @param steps how far one cell along each axis is on the screen
 * @param depths how much farther from the viewer it is
 */
record Projection(List<Point> steps, List<Double> depths) {
    Projection scaled(double factor) {
        return new Projection(
                steps.stream()
                        .map(step -> new Point(step.x() * factor, step.y() * factor))
                        .toList(),
                depths);
    }

    int nearSide(int axis) {
        return depths.get(axis) > 0 ? -1 : 1;
    }

    /** The three faces of a cube that look towards the viewer. */
    int nearFaces() {
        return IntStream.range(0, 3)
                .map(axis -> Display.face(axis, nearSide(axis)))
                .sum();
    }

    /** Half the width and half the height of a cube on the screen. */
    Point reach() {
        return new Point(
                steps.stream().mapToDouble(step -> Math.abs(step.x())).sum() / 2,
                steps.stream().mapToDouble(step -> Math.abs(step.y())).sum() / 2);
    }
}
