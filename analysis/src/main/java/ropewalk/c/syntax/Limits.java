package ropewalk.c.syntax;

/** How much C is read before it is refused. */
public final class Limits {
    /** Characters in one file. */
    public static final int FILE_SIZE = 4_000_000;

    /** Tokens read and produced by the preprocessor. A long token counts as several. */
    public static final int TOKENS = 3_000_000;

    /** Files that include each other, and macros that are being expanded, at one time. */
    public static final int OPEN_SOURCES = 200;

    /** Brackets that are open at one time. */
    public static final int BRACKETS = 200;

    /** Tokens in the condition of a directive. */
    public static final int CONDITION = 600;

    /** The position of the last element that an initialiser gives. */
    public static final int INITIALISED = 1_000_000;

    private Limits() {}
}
