package ropewalk.c.translate;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/** The errors and warnings of one file. */
final class Problems {
    private static final int MOST_SHOWN = 20;

    private final Set<Diagnostic> found = new LinkedHashSet<>();

    void error(Span span, String message) {
        found.add(Diagnostic.error(span, message));
    }

    /** Records an error, and gives what to throw so that checking goes on at the next statement. */
    NotNumerical refuse(Span span, String message) {
        error(span, message);
        return new NotNumerical(message);
    }

    void warn(Span span, String message) {
        found.add(Diagnostic.warning(span, message));
    }

    /** Throws the errors, if there are any. */
    List<Diagnostic> warnings() {
        List<Diagnostic> errors =
                found.stream().filter(Diagnostic::isError).limit(MOST_SHOWN).toList();
        if (!errors.isEmpty()) {
            throw new CompileError(errors);
        }
        return List.copyOf(found);
    }
}
