package ropewalk.viz.draw;

import java.util.List;

/** All that a figure can hold, and so all that a screen or an exporter must be able to draw. */
public sealed interface Mark {
    /** A rectangle whose corners have the given radius. */
    record Box(double x, double y, double width, double height, double radius, Pen pen) implements Mark {}

    record Polyline(List<Point> points, boolean closed, Pen pen) implements Mark {}

    /** One line of text, centred vertically on {@code at}. */
    record Text(Point at, String text, Anchor anchor, Lettering lettering) implements Mark {}

    /** Another figure with its top left corner at {@code at}. */
    record Inset(Point at, Figure figure) implements Mark {}

    /** An invisible polygon that can be pointed at. */
    record Target(List<Point> outline, Subject subject, String hint) implements Mark {
        /** Halfway between the first corner and the third. */
        public Point middle() {
            return outline.get(0).towards(outline.get(2), 0.5);
        }

        /** By the even-odd rule. */
        public boolean contains(Point point) {
            boolean inside = false;
            Point from = outline.get(outline.size() - 1);
            for (Point to : outline) {
                if ((from.y() > point.y()) != (to.y() > point.y())
                        && point.x()
                                < from.towards(to, (point.y() - from.y()) / (to.y() - from.y()))
                                        .x()) {
                    inside = !inside;
                }
                from = to;
            }
            return inside;
        }
    }

    enum Anchor {
        START(0),
        MIDDLE(0.5),
        END(1);

        private final double share;

        Anchor(double share) {
            this.share = share;
        }

        /** How much of a width lies to the left of the anchor. */
        public double before(double width) {
            return share * width;
        }
    }
}
