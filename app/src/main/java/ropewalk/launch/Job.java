package ropewalk.launch;

import java.util.List;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.compile.Compiled;
import ropewalk.export.Export;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.verify.JavaSource;

/**
 * A program, and how to run it.
 *
 * @param options the generated program's {@code --trace}, {@code --npy} and {@code --npy-out}, word by word
 */
public record Job(GeneratedProgram program, int ranks, EngineKind engine, List<String> options) {
    public static final int MAX_RANKS = 1024;

    public Job {
        if (ranks < 1 || ranks > MAX_RANKS) {
            throw new IllegalArgumentException("a run takes 1 to " + MAX_RANKS + " ranks, not " + ranks);
        }
    }

    public Job(GeneratedProgram program, int ranks, EngineKind engine) {
        this(program, ranks, engine, List.of());
    }

    /** The Java program of a compilation's plan, on the ranks that it was planned for. */
    public static Job of(Compiled compilation, EngineKind engine) {
        return new Job(
                Export.of(Target.JAVA, Site.HERE).java(compilation),
                compilation.settings().ranks(),
                engine);
    }

    List<JavaSource> sources() {
        return List.of(new JavaSource(program.className(), program.text()));
    }
}
