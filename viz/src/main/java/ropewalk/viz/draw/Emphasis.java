package ropewalk.viz.draw;

/** Why a part of a figure is outlined. Later ones are drawn over earlier ones. */
public enum Emphasis {
    /** One of many that are outlined together, such as all that a reference reads. */
    REGION(Ink.Role.TEXT),
    /** Read by what was picked, or reading it. */
    READ(Ink.Role.TEXT),
    /** Written by what was picked, or writing it. */
    WRITTEN(Ink.Role.BAD),
    /** What was picked, or the same thing in another view. */
    PICKED(Ink.Role.ACCENT);

    private final Ink.Role ink;

    Emphasis(Ink.Role ink) {
        this.ink = ink;
    }

    public Ink ink() {
        return ink;
    }
}
