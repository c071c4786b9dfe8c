package ropewalk.viz.draw;

import org.jspecify.annotations.Nullable;

/** How a shape is filled and outlined. */
public record Pen(@Nullable Ink fill, @Nullable Ink line, double width, boolean dashed) {
    public static Pen fill(Ink ink) {
        return new Pen(ink, null, 0, false);
    }

    public static Pen line(Ink ink, double width) {
        return new Pen(null, ink, width, false);
    }

    public Pen outlined(Ink ink, double lineWidth) {
        return new Pen(fill, ink, lineWidth, dashed);
    }

    /** Of the fill, from 0 to 1. */
    public double opacity() {
        return fill instanceof Ink.Glass ? Ink.Glass.OPACITY : 1;
    }

    public Pen inDashes() {
        return new Pen(fill, line, width, true);
    }
}
