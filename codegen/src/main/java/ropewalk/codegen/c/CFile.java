package ropewalk.codegen.c;

import java.util.Collections;
import java.util.SortedMap;
import ropewalk.source.Span;

/**
 * A C source file or header.
 *
 * @param name has no folder, and only letters, digits, underscores and one dot
 * @param origins where in the source each generated line, counted from 1, comes from; lines of no origin are absent
 */
public record CFile(String name, String text, SortedMap<Integer, Span> origins) {
    /** A file that comes from no source. */
    public CFile(String name, String text) {
        this(name, text, Collections.emptySortedMap());
    }
}
