package ropewalk.scale;

import java.util.List;
import java.util.Locale;

/**
 * What a scaling run has measured. Speed-ups are over its first point, which has the fewest ranks.
 *
 * @param failure ready to show; empty unless a run failed or was stopped, and then the points are those before it
 */
public record Scaling(List<Point> points, String failure) {
    /**
     * One number of ranks.
     *
     * @param seconds the time of the slowest rank, in the quickest of the repeats
     * @param modelSeconds infinite if the plan is too hard to count
     */
    public record Point(int ranks, double seconds, double modelSeconds) {}

    public boolean succeeded() {
        return failure.isEmpty();
    }

    public double speedUp(Point point) {
        return points.get(0).seconds() / point.seconds();
    }

    /** The speed-up as a share of the ideal one. */
    public double efficiency(Point point) {
        return speedUp(point) * points.get(0).ranks() / point.ranks();
    }

    /** Not a number if the model has nothing to say: the program has no nest, or a plan is too hard to count. */
    public double modelSpeedUp(Point point) {
        double speedUp = points.get(0).modelSeconds() / point.modelSeconds();
        return Double.isFinite(speedUp) && speedUp > 0 ? speedUp : Double.NaN;
    }

    public String table() {
        StringBuilder text = new StringBuilder("ranks     seconds  speed-up  efficiency  model's speed-up\n");
        for (Point point : points) {
            double model = modelSpeedUp(point);
            text.append(String.format(
                    Locale.ROOT,
                    "%5d  %10.4f  %8.2f  %9.0f%%  %16s\n",
                    point.ranks(),
                    point.seconds(),
                    speedUp(point),
                    100 * efficiency(point),
                    Double.isNaN(model) ? "-" : String.format(Locale.ROOT, "%.2f", model)));
        }
        return text.toString();
    }
}
