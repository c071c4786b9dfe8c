package ropewalk.interpret;

import ropewalk.source.Span;

/** The interpreted program went wrong. The message is the cause alone, with the offending values. */
public final class ProgramFault extends RuntimeException {
    private final transient Span span;

    public ProgramFault(Span span, String cause) {
        super(cause, null, false, false);
        this.span = span;
    }

    static ProgramFault errorValue(Span span) {
        return new ProgramFault(span, "an error value was reached");
    }

    public Span span() {
        return span;
    }
}
