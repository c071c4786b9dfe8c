package ropewalk.c.preprocess;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.c.syntax.CLexer;
import ropewalk.c.syntax.Word;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/**
 * A file after preprocessing. Positions are indices into its words.
 *
 * @param words ending with the end of the file
 * @param marks its scop and endscop pragmas
 * @param directives those of the file and of all that it includes
 * @param history what became of each macro, in order
 * @param expanded the macros that each outermost call went through
 * @param unread the headers that were neither found nor stood in for, so that any name may come from them
 */
public record Preprocessed(
        List<Word> words,
        List<Mark> marks,
        List<Directive> directives,
        Map<String, List<Change>> history,
        Map<Span, Set<String>> expanded,
        List<String> unread,
        List<Diagnostic> warnings) {

    /** A pragma that stands before the word at a position. */
    public record Mark(boolean opens, int position, Span span) {}

    /**
     * A macro is defined, or with a null definition undefined, before the word at a position.
     *
     * @param tested the names in the conditionals around the directive
     */
    public record Change(int position, @Nullable Directive definition, Author author, Set<String> tested) {}

    public enum Author {
        /** A stand-in for the compiler or one of its headers. */
        SYSTEM,
        COMMAND_LINE,
        USER
    }

    public List<Word> wordsIn(Span span) {
        return words.stream()
                .filter(word -> word.getType() != CLexer.EOF
                        && span.contains(word.origin().outer()))
                .toList();
    }

    public List<Directive> directivesIn(Span span) {
        return directives.stream()
                .filter(directive -> span.contains(directive.span()))
                .toList();
    }

    /** Whether a macro is the user's own and has one meaning throughout, so that generated code can name it. */
    public boolean isSteady(String macro) {
        List<Change> changes = history.getOrDefault(macro, List.of());
        return changes.size() == 1 && changes.get(0).author() != Author.SYSTEM;
    }
}
