package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import ropewalk.runtime.FileFault;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/** Says what went wrong in the user's terms. */
public final class Failures {
    private Failures() {}

    static List<Diagnostic> diagnose(Throwable failure) {
        return failure instanceof CompileError error
                ? error.diagnostics()
                : List.of(Diagnostic.error(Span.NONE, describe(failure)));
    }

    public static String describe(Throwable failure) {
        if (failure instanceof CompileError error) {
            return error.diagnostics().get(0).message();
        }
        if (failure instanceof NoSuchFileException || failure instanceof AccessDeniedException) {
            return FileFault.reason((IOException) failure);
        }
        if (failure instanceof CharacterCodingException) {
            return "it is not UTF-8 text";
        }
        if (failure instanceof OutOfMemoryError) {
            return "there is not enough memory";
        }
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }

    /** A clause with a full stop, and with a capital unless it starts with code such as a[i]. */
    public static String sentence(String clause) {
        String begun = clause.matches("(?s)[a-z]+('s)?[ ,:;].*")
                ? Character.toUpperCase(clause.charAt(0)) + clause.substring(1)
                : clause;
        return begun + (clause.endsWith(".") ? "" : ".");
    }
}
