package ropewalk.sisal.assist;

import ropewalk.sisal.translate.BuiltIn;

/** One line of help for each predefined function. */
final class BuiltIns {
    private BuiltIns() {}

    static String purpose(BuiltIn function) {
        return switch (function) {
            case ABS -> "(x): the magnitude of x";
            case MAX -> "(x, y): the greater of the two";
            case MIN -> "(x, y): the lesser of the two";
            case MOD -> "(i, n): the remainder, with the sign of n";
            case EXP -> "(x, y): x to the power y";
            case FLOOR -> "(x): x rounded down to an integer";
            case TRUNC -> "(x): x without its fraction";
            case ARRAY_ADDH -> "(a, x): a with x added at the high end";
            case ARRAY_ADDL -> "(a, x): a with x added at the low end";
            case ARRAY_ADJUST -> "(a, low, high): that part of a";
            case ARRAY_FILL -> "(low, high, x): an array with x everywhere";
            case ARRAY_LIMH -> "(a): the upper bound";
            case ARRAY_LIML -> "(a): the lower bound";
            case ARRAY_REMH -> "(a): a without its last element";
            case ARRAY_REML -> "(a): a without its first element";
            case ARRAY_SETL -> "(a, low): a with a new lower bound";
            case ARRAY_SIZE, ARRAY_PREFIXSIZE -> "(a): the number of elements";
            case STREAM_APPEND -> "(s, x): s with x added at the end";
            case STREAM_EMPTY -> "(s): whether s has no elements";
            case STREAM_FIRST -> "(s): the first element";
            case STREAM_REST -> "(s): s without its first element";
            case STREAM_SIZE, STREAM_PREFIXSIZE -> "(s): the number of elements";
        };
    }
}
