package ropewalk.source;

import java.util.Locale;

/** A message about a place in the source. */
public record Diagnostic(Severity severity, Span span, String message) {
    /** Of a longer line, only the part around the place is shown. */
    private static final int WIDEST = 400;

    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    /** The message gains a clause if a {@link Slips slip} is the likely cause. */
    public static Diagnostic error(Span span, String message) {
        return new Diagnostic(Severity.ERROR, span, message + Slips.behind(span));
    }

    public static Diagnostic warning(Span span, String message) {
        return new Diagnostic(Severity.WARNING, span, message);
    }

    public static Diagnostic note(Span span, String message) {
        return new Diagnostic(Severity.NOTE, span, message);
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** {@code FILE:LINE:COL: error: cause}, then the line and a caret. */
    public String render() {
        String cause = severity.name().toLowerCase(Locale.ROOT) + ": " + message;
        if (span.equals(Span.NONE)) {
            return cause;
        }
        String line = span.source().line(span.line()).text();
        int column = Math.min(span.column() - 1, line.length());
        int from = column < WIDEST ? 0 : column - WIDEST / 2;
        int to = Math.min(line.length(), from + WIDEST);
        String before = (from > 0 ? "…" : "") + line.substring(from, column);
        String shown = before + line.substring(column, to) + (to < line.length() ? "…" : "");
        // Tabs are kept so that the caret lines up at any tab width.
        return span.position() + ": " + cause + "\n" + shown.replaceAll("[\\p{Cc}&&[^\t]]", "\uFFFD") + "\n"
                + before.replaceAll("[^\t]", " ") + "^";
    }
}
