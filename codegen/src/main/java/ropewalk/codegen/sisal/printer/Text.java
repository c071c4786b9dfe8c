package ropewalk.codegen.sisal.printer;

import java.util.List;

/** Lays out pieces of SISAL, which may have several lines. */
public final class Text {
    /** What is longer than this goes on a line of its own, which leaves room for the indentation around it. */
    static final int WIDTH = 90;

    private Text() {}

    public static String indented(String text) {
        return "  " + text.replaceAll("\n(?=.)", "\n  ");
    }

    /** The rest after the start if it fits there, and otherwise below it. */
    public static String after(String start, String rest) {
        return fits(start + " " + rest) ? start + " " + rest : start + "\n" + indented(rest);
    }

    /** Items with commas between them, on one line or below each other. */
    public static String listed(String start, List<String> items) {
        String line = start + String.join(", ", items);
        return fits(line) ? line : start + String.join(",\n" + " ".repeat(start.length()), items);
    }

    public static String choice(String condition, String then, String otherwise) {
        String line = "if " + condition + " then " + then + " else " + otherwise + " end if";
        return fits(line)
                ? line
                : after("if " + condition + " then", then) + "\n" + after("else", otherwise) + "\nend if";
    }

    public static String let(String definitions, String values) {
        return "let\n" + indented(definitions) + "\n" + after("in", values) + "\nend let";
    }

    /** Comment lines, each with its line end. */
    public static String comment(String sentences) {
        return sentences
                .strip()
                .replaceAll("[\\s\\p{Cntrl}]+", " ")
                .replaceAll("(.{1," + WIDTH + "}|\\S+)( |$)", "% $1\n");
    }

    private static boolean fits(String text) {
        return text.length() <= WIDTH && !text.contains("\n");
    }
}
