package ropewalk.launch;

import java.nio.file.Path;
import java.util.List;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.JavaTarget;
import ropewalk.codegen.Options;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.compile.Compilation;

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
    public static Job of(Compilation compilation, EngineKind engine) {
        String name =
                String.valueOf(Path.of(compilation.sources().get(0).name()).getFileName());
        Options options = new Options(compilation.settings().plain(), name);
        return new Job(
                JavaTarget.generate(Spmd.lower(compilation.plan()), options),
                compilation.settings().ranks(),
                engine);
    }

    public Job withOptions(List<String> other) {
        return new Job(program, ranks, engine, List.copyOf(other));
    }
}
