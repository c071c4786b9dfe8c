package ropewalk.source;

import java.util.Locale;

/** A message about a place in the source. */
public record Diagnostic(Severity severity, Span span, String message) {
    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    public static Diagnostic error(Span span, String message) {
        return new Diagnostic(Severity.ERROR, span, message);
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
        String before = line.substring(0, Math.min(span.column() - 1, line.length()));
        // Tabs are kept so that the caret lines up at any tab width.
        return span.position() + ": " + cause + "\n" + line + "\n" + before.replaceAll("[^\t]", " ") + "^";
    }
}
