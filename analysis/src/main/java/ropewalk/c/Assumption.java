package ropewalk.c;

/** Something about a macro on which the meaning of a region rests, and which other compiler options could change. */
public sealed interface Assumption {
    String name();

    /** The macro is defined at the region, or is not. */
    record Defined(String name, boolean defined) implements Assumption {}

    /** An integer macro has a value. Its replacement may hold a cast, which {@code #if} cannot evaluate. */
    record Value(String name, long value) implements Assumption {}

    /** The macro's full expansion, made into a string by {@code #}, is this text. */
    record Spelling(String name, String text) implements Assumption {}
}
