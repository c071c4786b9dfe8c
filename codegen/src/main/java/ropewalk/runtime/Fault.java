package ropewalk.runtime;

/** A fault in the program or its input. It stops every rank, and its message is all that the user sees. */
public final class Fault extends RuntimeException {
    /** A fault at a source position of the form {@code FILE:LINE:COL}. */
    public Fault(String position, String cause) {
        super(position + ": error: " + cause, null, false, false);
    }
}
