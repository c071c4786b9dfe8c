package ropewalk.viz.draw;

/** A colour named by its purpose. A {@link Theme} gives it a value. */
public sealed interface Ink {
    enum Role implements Ink {
        PAPER,
        PANEL,
        RULE,
        MUTED,
        TEXT,
        ACCENT,
        GOOD,
        CAUTION,
        BAD,
        BLACK,
        WHITE
    }

    /** The one colour of a rank, counted from 0. */
    record OfRank(int rank) implements Ink {}

    record Blend(Ink base, Ink added, double share) implements Ink {}

    /** An ink through which what lies beneath still shows, where it fills a shape. */
    record Glass(Ink base) implements Ink {
        public static final double OPACITY = 0.16;
    }

    /** Black or white, whichever reads better on the ground. */
    record LegibleOn(Ink ground) implements Ink {}

    default Ink blend(Ink added, double share) {
        return new Blend(this, added, share);
    }

    /** A wash of this ink, pale enough to write on. */
    default Ink tint() {
        return blend(Role.PAPER, 0.86);
    }
}
