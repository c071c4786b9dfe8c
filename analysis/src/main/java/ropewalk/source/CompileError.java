package ropewalk.source;

import java.util.List;
import java.util.stream.Collectors;

/** A stage could not accept the program. Holds at least one error. */
public final class CompileError extends RuntimeException {
    private final transient List<Diagnostic> diagnostics;

    public CompileError(List<Diagnostic> diagnostics) {
        super(diagnostics.stream().map(Diagnostic::render).collect(Collectors.joining("\n")));
        this.diagnostics = List.copyOf(diagnostics);
    }

    public CompileError(Span span, String message) {
        this(List.of(Diagnostic.error(span, message)));
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
