package ropewalk.source;

/** A piece of text that an editor colours: the characters from {@code start} up to but not including {@code end}. */
public record Lexeme(Kind kind, int start, int end) {
    public enum Kind {
        KEYWORD,
        TYPE,
        BUILT_IN,
        NUMBER,
        STRING,
        COMMENT,
        OPERATOR,
        NAME
    }
}
