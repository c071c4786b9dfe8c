package ropewalk.viz.draw;

import java.util.regex.Pattern;
import ropewalk.viz.draw.Ink.Role;

/** The face, size and ink of text. */
public record Lettering(Face face, double size, Ink ink) {
    public static final Lettering BODY = new Lettering(Face.REGULAR, 13, Role.TEXT);
    public static final Lettering NOTE = new Lettering(Face.REGULAR, 11.5, Role.MUTED);
    public static final Lettering HEADING = new Lettering(Face.BOLD, 13, Role.TEXT);
    public static final Lettering SYMBOL = new Lettering(Face.ITALIC, 15, Role.TEXT);
    public static final Lettering CODE = new Lettering(Face.MONO, 12, Role.TEXT);

    private static final Pattern MATRIX = Pattern.compile("\\[[-0-9/; ]+]");

    public enum Face {
        REGULAR,
        BOLD,
        ITALIC,
        MONO
    }

    public Lettering in(Ink other) {
        return new Lettering(face, size, other);
    }

    public Lettering sized(double other) {
        return new Lettering(face, other, ink);
    }

    public double lineHeight() {
        return size * 1.4;
    }

    /** Exact for the monospaced face and a close estimate for the others, so that layout needs no font engine. */
    public double width(String text) {
        if (face == Face.MONO) {
            return 0.6 * size * text.length();
        }
        return size
                * (face == Face.BOLD ? 1.04 : 1)
                * text.chars().mapToDouble(Lettering::ems).sum();
    }

    /** Gives the matrices in a text, such as [1 -1; 0 1], true minus signs and wide spaces that do not break. */
    String typeset(String text) {
        return face == Face.MONO || text.indexOf('[') < 0
                ? text
                : MATRIX.matcher(text)
                        .replaceAll(matrix -> Quantities.signed(matrix.group()).replace(' ', '\u2002'));
    }

    private static double ems(int c) {
        if (" ijlI.,:;'!|·".indexOf(c) >= 0) {
            return 0.28;
        }
        if ("ftr()[]/1ᵀ".indexOf(c) >= 0) {
            return 0.39;
        }
        if (c == '\u2002') {
            return 0.5;
        }
        if ("mwMW%…→←".indexOf(c) >= 0) {
            return 0.9;
        }
        return Character.isLowerCase(c) ? 0.585 : Character.isUpperCase(c) ? 0.68 : 0.64;
    }
}
