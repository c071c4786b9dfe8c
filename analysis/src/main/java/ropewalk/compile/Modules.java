package ropewalk.compile;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.text.If1Reader;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Turns source files into IF1, each by the front end that its name calls for. */
final class Modules {
    private Modules() {}

    /** The module of each file; or the errors of all of them. */
    static List<If1Module> read(List<Source> sources) {
        return CompileError.ofAll(
                sources, source -> source.isIf1() ? If1Reader.read(source) : SisalFrontEnd.compile(source));
    }

    static If1Function entry(If1Module module, @Nullable String named) {
        String name = Optional.ofNullable(named)
                .or(() -> Optional.ofNullable(module.entryPragma()))
                .orElse("main");
        return module.function(name).orElseThrow(() -> {
            String defined = module.functions().stream()
                    .filter(If1Function::exported)
                    .map(If1Function::name)
                    .collect(Collectors.joining(", "));
            return new CompileError(
                    Span.NONE,
                    "there is no function " + name + " to start from"
                            + (defined.isEmpty() ? "" : "; choose one of " + defined + " with --entry or %$entry="));
        });
    }
}
