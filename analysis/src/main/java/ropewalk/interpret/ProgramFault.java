package ropewalk.interpret;

import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/** The interpreted program went wrong. The message is the cause alone, with the offending values. */
public final class ProgramFault extends RuntimeException {
    private final transient Diagnostic diagnostic;

    public ProgramFault(Span span, String cause) {
        super(cause, null, false, false);
        this.diagnostic = Diagnostic.error(span, cause);
    }

    static ProgramFault errorValue(Span span) {
        return new ProgramFault(span, "an error value was reached");
    }

    public Span span() {
        return diagnostic.span();
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
