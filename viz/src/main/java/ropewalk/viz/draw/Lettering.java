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

    private static final Pattern MATRIX = Pattern.compile("\\[[-0-9/; ]+]|(?<=[ (])-(?=\\w)");

    /** The advance of each character from the space to the tilde in Inter, as two digits of an em. */
    private static final String ASCII_WIDTHS =
            "28294763649864303636506629462936634161626559625762622930666666519769657372605975"
                    + "74275767579075766476646465746999686863363636474632566157615837615924245524885960"
                    + "616138533359568255565543334366";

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
                * (face == Face.BOLD ? 1.025 : 1)
                * text.chars().mapToDouble(Lettering::ems).sum();
    }

    /** Sets true minus signs, and in matrices such as [1 -1; 0 1] wide spaces that do not break. */
    String typeset(String text) {
        return face == Face.MONO || (text.indexOf('[') < 0 && text.indexOf('-') < 0)
                ? text
                : MATRIX.matcher(text)
                        .replaceAll(matrix -> Quantities.signed(matrix.group()).replace(' ', '\u2002'));
    }

    private static double ems(int c) {
        if (c >= ' ' && c <= '~') {
            return Integer.parseInt(ASCII_WIDTHS, 2 * (c - ' '), 2 * (c - ' ') + 2, 10) / 100.0;
        }
        return switch (c) {
            case '\u00a0', '·', '₁', '₂', '₃', '₄' -> 0.33;
            case '\u2002', 'ᵀ' -> 0.5;
            case '…', '←', '⇒', '✓', '✗' -> 0.92;
            case '↔' -> 1.34;
            default -> 0.66;
        };
    }
}
