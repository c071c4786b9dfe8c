package ropewalk.fortran.syntax;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The words with which a statement starts. */
public enum Keyword {
    PROGRAM,
    MODULE,
    SUBROUTINE,
    FUNCTION,
    BLOCK_DATA,
    RECURSIVE,
    PURE,
    IMPURE,
    ELEMENTAL,
    CONTAINS,
    END,
    END_PROGRAM,
    END_MODULE,
    END_SUBROUTINE,
    END_FUNCTION,
    END_BLOCK_DATA,

    INTEGER,
    REAL,
    DOUBLE_PRECISION,
    LOGICAL,
    CHARACTER,
    COMPLEX,
    DOUBLE_COMPLEX,
    CLASS,
    PROCEDURE,
    TYPE,

    USE,
    IMPLICIT,
    PARAMETER,
    COMMON,
    EQUIVALENCE,
    NAMELIST,
    DATA,
    FORMAT,
    INTERFACE,
    ABSTRACT_INTERFACE,
    END_INTERFACE,
    END_TYPE,
    ENUM,
    ENUMERATOR,
    END_ENUM,
    DIMENSION,
    SAVE,
    EXTERNAL,
    INTRINSIC,
    INTENT,
    OPTIONAL,
    VALUE,
    ALLOCATABLE,
    POINTER,
    TARGET,
    VOLATILE,
    PUBLIC,
    PRIVATE,
    PROTECTED,
    CONTIGUOUS,

    IF,
    ELSE_IF,
    ELSE,
    END_IF,
    DO,
    END_DO,
    EXIT,
    CYCLE,
    SELECT_CASE,
    CASE,
    END_SELECT,
    GO_TO,
    CONTINUE,
    CALL,
    RETURN,
    STOP,
    ERROR_STOP,
    PAUSE,
    ALLOCATE,
    DEALLOCATE,
    NULLIFY,
    PRINT,
    WRITE,
    READ,
    OPEN,
    CLOSE,
    INQUIRE,
    REWIND,
    BACKSPACE,
    END_FILE,
    FLUSH,
    WHERE,
    ELSE_WHERE,
    END_WHERE,
    FORALL,
    END_FORALL,
    ASSOCIATE,
    END_ASSOCIATE,
    BLOCK,
    END_BLOCK,
    SELECT_TYPE,

    ENTRY,
    ASSIGN,
    INCLUDE,
    SUBMODULE,

    /** It starts with no keyword, and may also define a statement function. */
    ASSIGNMENT,
    UNKNOWN;

    private static final List<Keyword> LONGEST_FIRST = Arrays.stream(values())
            .filter(keyword -> keyword != ASSIGNMENT && keyword != UNKNOWN)
            .sorted(Comparator.comparingInt(keyword -> -keyword.spelling.length()))
            .toList();

    private final String spelling = name().replace("_", "").toLowerCase(Locale.ROOT);

    /** The longest keyword that a phrase starts with. */
    public static Keyword starting(Phrase phrase) {
        for (Keyword keyword : LONGEST_FIRST) {
            if (phrase.startsWith(keyword.spelling)) {
                return keyword;
            }
        }
        return UNKNOWN;
    }

    /** What follows it in a phrase that starts with it. */
    public Phrase after(Phrase phrase) {
        return this == ASSIGNMENT || this == UNKNOWN ? phrase : phrase.from(spelling.length());
    }

    public String title() {
        return name().replace('_', ' ');
    }

    public boolean isType() {
        return isBetween(INTEGER, TYPE);
    }

    public boolean isPrefix() {
        return isBetween(RECURSIVE, ELEMENTAL);
    }

    public boolean endsUnit() {
        return isBetween(END, END_BLOCK_DATA);
    }

    public boolean isAttribute() {
        return isBetween(DIMENSION, CONTIGUOUS);
    }

    public boolean isSpecification() {
        return isBetween(INTEGER, CONTIGUOUS);
    }

    public boolean isInputOutput() {
        return isBetween(PRINT, FLUSH);
    }

    public boolean isUnsupported() {
        return isBetween(ENTRY, SUBMODULE);
    }

    private boolean isBetween(Keyword first, Keyword last) {
        return compareTo(first) >= 0 && compareTo(last) <= 0;
    }
}
