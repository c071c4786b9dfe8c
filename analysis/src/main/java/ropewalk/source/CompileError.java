package ropewalk.source;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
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

    /** What a stage makes of each source; or one error with the diagnostics of all that it refuses. */
    public static <T> List<T> ofAll(List<Source> sources, Function<Source, T> stage) {
        List<T> made = new ArrayList<>();
        List<Diagnostic> errors = new ArrayList<>();
        for (Source source : sources) {
            try {
                made.add(stage.apply(source));
            } catch (CompileError e) {
                errors.addAll(e.diagnostics());
            }
        }
        if (!errors.isEmpty()) {
            throw new CompileError(errors);
        }
        return made;
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
