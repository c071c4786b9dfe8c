package ropewalk.viz.draw;

/** A position in a figure. The y axis points down. */
public record Point(double x, double y) {
    public Point plus(double dx, double dy) {
        return new Point(x + dx, y + dy);
    }

    /** The point that lies {@code share} of the way to {@code other}. */
    public Point towards(Point other, double share) {
        return plus((other.x - x) * share, (other.y - y) * share);
    }

    public double distance(Point other) {
        return Math.hypot(other.x - x, other.y - y);
    }
}
