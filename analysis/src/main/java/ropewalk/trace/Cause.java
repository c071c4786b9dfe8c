package ropewalk.trace;

import java.util.List;
import ropewalk.source.Span;

/**
 * Why a message was sent, in the user's terms.
 *
 * @param label a word or two, such as {@code exchange x}
 * @param explanation a sentence
 * @param spans the references that need the message, or failing those the loop; none for inputs and results
 */
public record Cause(Kind kind, String label, String explanation, List<Span> spans) {
    public enum Kind {
        EXCHANGE,
        REDUCTION,
        INPUT,
        GATHER
    }
}
