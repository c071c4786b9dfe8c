package ropewalk.fortran;

/** Valid Fortran that the loop IR cannot say. The statement that holds it becomes opaque. */
final class Unanalysable extends RuntimeException {
    private final String phrase;

    /** Takes a noun phrase in the user's terms. */
    Unanalysable(String phrase) {
        super(phrase, null, false, false);
        this.phrase = phrase;
    }

    String phrase() {
        return phrase;
    }
}
