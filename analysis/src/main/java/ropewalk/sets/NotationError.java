package ropewalk.sets;

/** A text is not a set or relation in isl's notation. The message gives the place and the cause. */
public final class NotationError extends IllegalArgumentException {
    private final int offset;

    NotationError(String text, int offset, String cause) {
        super(place(text, offset) + ": " + cause);
        this.offset = offset;
    }

    /** The index in the text of the character at fault. */
    public int offset() {
        return offset;
    }

    private static String place(String text, int offset) {
        long line = 1 + text.chars().limit(offset).filter(c -> c == '\n').count();
        int column = offset - text.lastIndexOf('\n', offset - 1);
        return (line > 1 ? "line " + line + ", " : "") + "column " + column;
    }
}
