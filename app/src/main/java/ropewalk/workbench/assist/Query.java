package ropewalk.workbench.assist;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import ropewalk.source.Edit;

/** What to find, and what to put in its place. */
record Query(String sought, String replacement, boolean matchCase, boolean wholeWords, boolean pattern) {
    /** The matches in a text, each as the edit that would replace it; or what is wrong with the query. */
    record Found(List<Edit> matches, String fault) {}

    Found in(String text) {
        try {
            return new Found(sought.isEmpty() ? List.of() : matches(text), "");
        } catch (PatternSyntaxException e) {
            return new Found(List.of(), e.getDescription());
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            return new Found(
                    List.of(), "The replacement needs a group of the pattern after $, and a character after \\");
        }
    }

    private List<Edit> matches(String text) {
        String core = pattern ? Pattern.compile(sought).pattern() : Pattern.quote(sought);
        int flags = Pattern.MULTILINE | (matchCase ? 0 : Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        Matcher matcher = Pattern.compile(wholeWords ? "(?<!\\w)(?:" + core + ")(?!\\w)" : core, flags)
                .matcher(new Interruptible(text));
        List<Edit> matches = new ArrayList<>();
        for (int done = 0; matcher.find(); done = matcher.end()) {
            StringBuilder replaced = new StringBuilder();
            matcher.appendReplacement(replaced, pattern ? replacement : Matcher.quoteReplacement(replacement));
            matches.add(new Edit(matcher.start(), matcher.end(), replaced.substring(matcher.start() - done)));
        }
        return matches;
    }

    /** Lets a pattern that would backtrack for hours be given up. */
    private record Interruptible(String text) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
