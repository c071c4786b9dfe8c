package ropewalk.viz.space;

import ropewalk.viz.draw.Point;

/**
 * An orthographic view. At rest the first axis points down and the second to the right, as in a matrix, and the third
 * away from the viewer.
 */
public record Camera(double yaw, double pitch) {
    public static final Camera STANDARD = new Camera(-0.56, 0.42);

    public Camera turned(double sideways, double down) {
        return new Camera(yaw + sideways, Math.max(-Math.PI / 2, Math.min(Math.PI / 2, pitch + down)));
    }

    public Point project(double[] at, double unit) {
        double x = at[1] * Math.cos(yaw) - at[2] * Math.sin(yaw);
        return new Point(unit * x, unit * (at[0] * Math.cos(pitch) - away(at) * Math.sin(pitch)));
    }

    /** Greater for what is farther from the viewer. */
    public double depth(double[] at) {
        return at[0] * Math.sin(pitch) + away(at) * Math.cos(pitch);
    }

    /** The direction along an axis, 1 or −1, in which the viewer lies. */
    int nearSide(int axis) {
        double[] step = new double[3];
        step[axis] = 1;
        return depth(step) > 0 ? -1 : 1;
    }

    private double away(double[] at) {
        return at[1] * Math.sin(yaw) + at[2] * Math.cos(yaw);
    }
}
