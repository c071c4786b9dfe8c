package ropewalk.c.translate;

/** Abandons the translation of a statement, which then becomes an opaque step. */
final class NotNumerical extends RuntimeException {
    private final String phrase;

    /** @param phrase a noun phrase in the user's terms */
    NotNumerical(String phrase) {
        super(phrase, null, false, false);
        this.phrase = phrase;
    }

    String phrase() {
        return phrase;
    }
}
