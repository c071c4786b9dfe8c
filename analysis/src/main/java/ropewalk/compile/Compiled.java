package ropewalk.compile;

import java.util.List;
import java.util.Map;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.types.Type;

/** A program in any language, under one set of settings: what running, verifying and exporting it need to know. */
public sealed interface Compiled permits Compilation, ImperativeCompilation {
    /** By the language of the first source. */
    static Compiled of(List<Source> sources, Settings settings) {
        return sources.get(0).language().isImperative()
                ? new ImperativeCompilation(sources, settings)
                : new Compilation(sources, settings);
    }

    List<Source> sources();

    Settings settings();

    /** The same sources under other settings, sharing the stages that those do not affect. */
    Compiled with(Settings other);

    /** Throws {@link ropewalk.source.CompileError} if the sources have errors, and gives their warnings. */
    List<Diagnostic> check();

    String entryName();

    List<String> inputNames();

    /** The types of what the entry reads and prints. */
    Type.Signature signature();

    /** The names that {@link Settings#parameters} can give a value. */
    List<String> sizeNames();

    /** The cost model's time for the plan that these settings lead to, at other sizes. */
    double modelSeconds(Map<String, Long> sizes);

    /** Warnings about choices that no longer fit, and notes on what was replicated or left sequential. */
    List<Diagnostic> notes();
}
