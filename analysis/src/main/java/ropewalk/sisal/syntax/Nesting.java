package ropewalk.sisal.syntax;

/** How deep a program may nest. Every stage recurses over that depth, so it is bounded once, at the start. */
public final class Nesting {
    public static final int LIMIT = 200;

    public static final String TOO_DEEP =
            "this is nested more than " + LIMIT + " levels deep; move a part of it into a definition or a function";

    private Nesting() {}
}
