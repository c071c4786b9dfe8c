package ropewalk.fortran.syntax;

import java.util.ArrayList;
import java.util.List;
import ropewalk.source.CompileError;
import ropewalk.source.Language;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** A part of a statement: in lower case and without blanks outside its strings, yet knowing where each character stood. */
public final class Phrase {
    private final Source source;
    private final String text;
    private final int[] offsets;
    private final int base;

    /** The offsets are one more than the characters: the last is just past the statement. */
    Phrase(Source source, String text, int[] offsets, int base) {
        this.source = source;
        this.text = text;
        this.offsets = offsets;
        this.base = base;
    }

    public String text() {
        return text;
    }

    public int length() {
        return text.length();
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    public boolean startsWith(String prefix) {
        return text.startsWith(prefix);
    }

    public Phrase slice(int start, int end) {
        return new Phrase(source, text.substring(start, end), offsets, base + start);
    }

    public Phrase from(int start) {
        return slice(start, length());
    }

    /** What follows a prefix that may be absent. */
    public Phrase without(String prefix) {
        return startsWith(prefix) ? from(prefix.length()) : this;
    }

    /** Where a character stands in the source. */
    public int offset(int index) {
        return offsets[base + index];
    }

    public Span span() {
        return span(0, length());
    }

    public Span span(int start, int end) {
        return new Span(source, offset(start), end > start ? offset(end - 1) + 1 : offset(start));
    }

    public CompileError error(String message) {
        return new CompileError(span(), message);
    }

    /** The digits with which it starts, if any. */
    public Phrase digits() {
        int end = 0;
        while (end < length() && isDigit(text.charAt(end))) {
            end++;
        }
        return slice(0, end);
    }

    /** The name with which it starts, if any. */
    public Phrase word() {
        int end = 0;
        while (end < length()
                && (isLetter(text.charAt(end)) || (end > 0 && "0123456789_$".indexOf(text.charAt(end)) >= 0))) {
            end++;
        }
        return slice(0, end);
    }

    public Phrase afterWord() {
        return from(word().length());
    }

    /** Its text, which must be one name. */
    public String name() {
        if (isEmpty() || word().length() < length()) {
            throw error("expected a name here");
        }
        requireUnbroken(0, length());
        return text;
    }

    /** Its text, which must be one label, without leading zeros. */
    public String label() {
        if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) == 0) {
            throw error("expected a label here, which is a number from 1 to 99999");
        }
        return Integer.toString(Integer.parseInt(text));
    }

    /** In free form, a blank ends a name or a number. */
    void requireUnbroken(int start, int end) {
        for (int i = start + 1; i < end; i++) {
            int gap = offset(i - 1) + 1;
            if (gap < offset(i)
                    && source.language() == Language.FREE_FORTRAN
                    && source.text().charAt(gap) != '&') {
                throw new CompileError(span(i, end), "an operator or a comma is missing before this");
            }
        }
    }

    /** What is inside the parentheses with which it must start. */
    public Phrase group() {
        if (!startsWith("(")) {
            throw error("expected '(' here");
        } else if (groupEnd(0) < 0) {
            throw error("this parenthesis is never closed");
        }
        return slice(1, groupEnd(0) - 1);
    }

    public Phrase afterGroup() {
        return from(group().length() + 2);
    }

    /** The index just past the parenthesis that closes the one at {@code open}, or -1. */
    int groupEnd(int open) {
        int closing = find(")", open + 1);
        return closing < 0 ? -1 : closing + 1;
    }

    /** The first index of a mark outside all strings and brackets, or -1. */
    public int find(String mark) {
        return find(mark, 0);
    }

    private int find(String mark, int start) {
        int depth = 0;
        char quote = 0;
        for (int i = start; i < length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (depth == 0 && text.startsWith(mark, i)) {
                return i;
            } else if (c == '\'' || c == '"') {
                quote = c;
            } else if (c == '(' || c == '[') {
                depth++;
            } else if (c == ')' || c == ']') {
                depth--;
            }
        }
        return -1;
    }

    /** The parts between the marks that are outside all strings and brackets; none if it is empty. */
    public List<Phrase> split(String mark) {
        List<Phrase> parts = new ArrayList<>();
        int start = 0;
        while (!isEmpty() && start <= length()) {
            int found = find(mark, start);
            int end = found < 0 ? length() : found;
            parts.add(slice(start, end));
            start = end + mark.length();
        }
        return parts;
    }

    public void requireEmpty() {
        if (!isEmpty()) {
            throw error("this was not expected here");
        }
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(char c) {
        return c >= 'a' && c <= 'z';
    }
}
