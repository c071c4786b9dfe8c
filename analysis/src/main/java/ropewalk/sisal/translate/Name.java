package ropewalk.sisal.translate;

import ropewalk.source.Span;

/**
 * A name as it is written at one place.
 *
 * @param key the same for all spellings of the name
 */
record Name(String text, String key, Span span) {
    @Override
    public String toString() {
        return "'" + text + "'";
    }
}
