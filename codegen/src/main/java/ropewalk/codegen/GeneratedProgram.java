package ropewalk.codegen;

import java.util.Collections;
import java.util.SortedMap;
import ropewalk.source.Span;

/**
 * One class in the unnamed package.
 *
 * @param origins where in the source each generated line, counted from 1, comes from; lines of no origin are absent
 */
public record GeneratedProgram(String className, String text, SortedMap<Integer, Span> origins) {
    /** A class that comes from no source. */
    public GeneratedProgram(String className, String text) {
        this(className, text, Collections.emptySortedMap());
    }
}
