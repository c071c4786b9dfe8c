package ropewalk.viz.export;

import java.util.List;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/** Drops the blank room that a figure keeps so as to stay put on a screen. */
final class Trimmed {
    private Trimmed() {}

    static Figure of(Figure figure) {
        Sketch sketch = new Sketch();
        figure.visit(new Point(0, 0), (origin, mark) -> {
            if (mark instanceof Mark.Box box) {
                sketch.box(
                        origin.x() + box.x(), origin.y() + box.y(), box.width(), box.height(), box.radius(), box.pen());
            } else if (mark instanceof Mark.Text text) {
                sketch.text(
                        origin.x() + text.at().x(),
                        origin.y() + text.at().y(),
                        text.text(),
                        text.anchor(),
                        text.lettering());
            } else if (mark instanceof Mark.Polyline line) {
                List<Point> points = line.points().stream()
                        .map(point -> origin.plus(point.x(), point.y()))
                        .toList();
                if (line.closed()) {
                    sketch.polygon(points, line.pen());
                } else {
                    sketch.line(points, line.pen());
                }
            }
        });
        return sketch.figure();
    }
}
