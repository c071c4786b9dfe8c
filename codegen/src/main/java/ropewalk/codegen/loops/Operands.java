package ropewalk.codegen.loops;

/** What a target's compiler needs of a loop's buffers before it uses vector instructions. */
public enum Operands {
    /** HotSpot needs one subscript for all of them. */
    LINED_UP,
    AS_THEY_LIE
}
