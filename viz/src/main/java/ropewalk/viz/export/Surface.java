package ropewalk.viz.export;

import java.math.BigDecimal;
import java.util.List;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;

/** What a file format must be able to draw. Coordinates count from the top left corner of the sheet. */
interface Surface {
    /** Room for the half of an outline that lies outside its shape, and a little air. */
    double MARGIN = 8;

    double DASH = 4;

    /** The radius is at most half of either side. */
    void box(Point corner, double width, double height, double radius, Pen pen);

    void polyline(List<Point> points, boolean closed, Pen pen);

    /** {@code at} is on the baseline. */
    void text(Point at, String text, Mark.Anchor anchor, Lettering lettering);

    /** The width and height of the sheet that a figure needs. */
    static Point sheet(Figure figure) {
        return new Point(Math.ceil(figure.width() + 2 * MARGIN), Math.ceil(figure.height() + 2 * MARGIN));
    }

    /** To two decimals, with no exponent, in any locale. */
    static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }

    default void draw(Figure figure) {
        box(new Point(0, 0), sheet(figure).x(), sheet(figure).y(), 0, Pen.fill(Ink.Role.PAPER));
        figure.visit(new Point(MARGIN, MARGIN), (origin, mark) -> {
            if (mark instanceof Mark.Box box) {
                double radius = Math.min(box.radius(), Math.min(box.width(), box.height()) / 2);
                box(origin.plus(box.x(), box.y()), box.width(), box.height(), radius, box.pen());
            } else if (mark instanceof Mark.Polyline line && line.points().size() > 1) {
                List<Point> points = line.points().stream()
                        .map(point -> origin.plus(point.x(), point.y()))
                        .toList();
                polyline(points, line.closed(), line.pen());
            } else if (mark instanceof Mark.Text text && !text.text().isBlank()) {
                // Capitals are 0.73 em high, and are centred on the text's point.
                double drop = 0.365 * text.lettering().size();
                text(origin.plus(text.at().x(), text.at().y() + drop), text.text(), text.anchor(), text.lettering());
            }
        });
    }
}
