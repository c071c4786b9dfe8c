package ropewalk.viz.trace;

/** The part of a run that is on show, in nanoseconds. It never reaches outside 0 to {@code end}. */
public record TimeWindow(double from, double to, long end) {
    private static final double SHORTEST = 100;

    public static TimeWindow whole(long end) {
        return new TimeWindow(0, Math.max(1, end), Math.max(1, end));
    }

    public double length() {
        return to - from;
    }

    /** Magnified about a point that stays where it is, given as a share of the window. */
    public TimeWindow zoomed(double factor, double about) {
        double length = Math.min((double) end, Math.max(SHORTEST, length() / factor));
        // Rounding must not leave the window a hair short of the whole run, which would lose the tick at 0.
        return length > end - 0.5 ? whole(end) : placed(from + about * (length() - length), length);
    }

    /** Moved later by a share of its own length. */
    public TimeWindow panned(double share) {
        return placed(from + share * length(), length());
    }

    private TimeWindow placed(double start, double length) {
        double inside = Math.max(0, Math.min(start, end - length));
        return new TimeWindow(inside, inside + length, end);
    }

    boolean meets(long start, long stop) {
        return stop >= from && start <= to;
    }
}
