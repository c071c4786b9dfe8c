package ropewalk.codegen.fortran;

/** A loop is parallel, but directives cannot say so. */
final class Unwritable extends Exception {
    /** Takes a clause in the user's terms. */
    Unwritable(String reason) {
        super(reason, null, false, false);
    }
}
