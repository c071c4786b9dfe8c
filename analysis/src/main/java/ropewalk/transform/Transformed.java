package ropewalk.transform;

import java.util.List;
import java.util.Optional;
import ropewalk.dependence.Dependence;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** What came of a transformation. */
public sealed interface Transformed {
    /** The file's new text. */
    record Applied(Source source) implements Transformed {}

    /**
     * Why it may not be done.
     *
     * @param culprits the two references of the dependence, or the jump that makes a second entry
     * @param trustWouldDo whether it is refused only for what the user could vouch for
     */
    record Refused(String reason, List<Span> culprits, Optional<Dependence> dependence, boolean trustWouldDo)
            implements Transformed {}
}
