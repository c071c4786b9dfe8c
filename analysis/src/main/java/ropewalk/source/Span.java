package ropewalk.source;

/** The characters from {@code start} up to but not including {@code end}. */
public record Span(Source source, int start, int end) {
    /** The origin of what the compiler makes up and no user wrote. */
    public static final Span NONE = new Span(new Source("", ""), 0, 0);

    public int line() {
        return source.lineAt(start);
    }

    public int column() {
        return Math.max(1, start - source.line(line()).start() + 1);
    }

    public String text() {
        return source.text().substring(start, end);
    }

    public boolean contains(Span other) {
        return source.equals(other.source) && start <= other.start && other.end <= end;
    }

    /** {@code FILE:LINE:COL}. */
    public String position() {
        return source.name() + ":" + line() + ":" + column();
    }
}
