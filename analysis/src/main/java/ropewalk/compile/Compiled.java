package ropewalk.compile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.trace.Timeline;
import ropewalk.types.Type;

/** A program in any language, under one set of settings: what running, verifying and exporting it need to know. */
public sealed interface Compiled permits Compilation, ImperativeCompilation {
    /** By the language of the first source. */
    static Compiled of(List<Source> sources, Settings settings) {
        return sources.get(0).language().isImperative()
                ? new ImperativeCompilation(sources, settings)
                : new Compilation(sources, settings);
    }

    /** For what only a later module can do, such as generating code. */
    <T> T match(Function<Compilation, T> ofSisal, Function<ImperativeCompilation, T> ofImperative);

    List<Source> sources();

    /** All the text that the program is read from, with its headers. With the settings, it decides every result. */
    List<String> wording();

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

    /** Whether a run may take the terms of a floating-point reduction in another order than the source's. */
    boolean regroups();

    /** The traffic that the plan predicts at the sizes of a run, if it can be counted. */
    Optional<Traffic> predictedFor(RunRecord run);

    /** The events of a traced run, named after the plan's nests or regions. */
    Timeline timelineOf(RunRecord run);
}
