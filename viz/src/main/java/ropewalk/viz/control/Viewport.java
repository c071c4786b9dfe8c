package ropewalk.viz.control;

import ropewalk.viz.draw.Point;

/**
 * Where a figure lies in a control: a point p of the figure is drawn at origin + scale·p.
 *
 * @param figure the figure's width and height
 * @param room the control's width and height
 */
record Viewport(Point figure, Point room, Point origin, double scale) {
    static final double MARGIN = 10;

    private static final double LEAST_SCALE = 0.001;
    private static final double GREATEST_SCALE = 8;

    /** Shows all of a figure or, if that would take a scale below {@code least}, its whole width from the top. */
    static Viewport fitting(Point figure, Point room, double least, double greatest) {
        double wide = (room.x() - 2 * MARGIN) / Math.max(1, figure.x());
        double whole = Math.min(wide, (room.y() - 2 * MARGIN) / Math.max(1, figure.y()));
        double scale = Math.max(LEAST_SCALE, Math.min(greatest, Math.max(whole, Math.min(least, wide))));
        Point origin = new Point(
                Math.rint((room.x() - figure.x() * scale) / 2),
                Math.rint(Math.max(MARGIN, (room.y() - figure.y() * scale) / 2)));
        return new Viewport(figure, room, origin, scale);
    }

    /** The same pan and zoom for other sizes, moved as little as keeps some of the figure in sight. */
    Viewport resized(Point otherFigure, Point otherRoom) {
        return new Viewport(otherFigure, otherRoom, origin, scale).panned(0, 0);
    }

    Viewport panned(double dx, double dy) {
        return at(inSight(origin.x() + dx, figure.x(), room.x()), inSight(origin.y() + dy, figure.y(), room.y()));
    }

    /** Moves only along an axis on which the figure overflows, and no farther than its edge. */
    Viewport scrolled(double dx, double dy) {
        return at(scrolled(origin.x(), dx, figure.x(), room.x()), scrolled(origin.y(), dy, figure.y(), room.y()));
    }

    Viewport zoomed(double factor, Point about) {
        double next = Math.max(LEAST_SCALE, Math.min(GREATEST_SCALE, scale * factor));
        return new Viewport(figure, room, about.towards(origin, next / scale), next);
    }

    /** Brings a point as near to the middle as it can come without showing what lies beyond the figure. */
    Viewport centredOn(Point point) {
        return at(centred(point.x(), figure.x(), room.x()), centred(point.y(), figure.y(), room.y()));
    }

    boolean shows(Point point) {
        Point at = toControl(point);
        return at.x() >= 0 && at.y() >= 0 && at.x() <= room.x() && at.y() <= room.y();
    }

    Point toControl(Point point) {
        return origin.plus(point.x() * scale, point.y() * scale);
    }

    Point toFigure(Point point) {
        return new Point((point.x() - origin.x()) / scale, (point.y() - origin.y()) / scale);
    }

    /** How many times the figure is as wide, and as high, as the room. */
    Point overflow() {
        return new Point(figure.x() * scale / room.x(), figure.y() * scale / room.y());
    }

    private Viewport at(double x, double y) {
        return new Viewport(figure, room, new Point(x, y), scale);
    }

    private double centred(double place, double extent, double space) {
        return scrolled((space - extent * scale) / 2, (extent / 2 - place) * scale, extent, space);
    }

    private double inSight(double start, double extent, double space) {
        return Math.max(6 * MARGIN - extent * scale, Math.min(space - 6 * MARGIN, start));
    }

    private double scrolled(double start, double delta, double extent, double space) {
        double least = space - extent * scale - MARGIN;
        return least >= MARGIN ? start : Math.max(least, Math.min(MARGIN, start + delta));
    }
}
