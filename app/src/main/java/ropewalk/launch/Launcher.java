package ropewalk.launch;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.execute.KernelMemory;
import ropewalk.export.Bundle;
import ropewalk.export.Export;
import ropewalk.export.NativeProject;
import ropewalk.export.Target;
import ropewalk.verify.Javac;
import ropewalk.verify.KernelInput;
import ropewalk.verify.Reference;

/** Makes programs ready to run on this computer, in whatever language they are generated. */
public final class Launcher {
    private interface Start {
        Execution with(EngineKind engine, List<String> options, Consumer<String> log);
    }

    private record Generated(Compiled program, Export export, Start start) {}

    private final ProgramCache cache;
    /** The same compilation is often run several times in a row. */
    private volatile @Nullable Generated latest;

    public Launcher(ProgramCache cache) {
        this.cache = cache;
    }

    public static Launcher standard() {
        return new Launcher(ProgramCache.ofUser());
    }

    /**
     * Generates the code for a run on this computer, in any language.
     *
     * @param engine for Java
     * @param options the program's own, as in {@link Job}
     * @param log takes each line that a C program or its compiler prints
     */
    public Execution prepare(
            Compiled compilation, Export export, EngineKind engine, List<String> options, Consumer<String> log) {
        Generated code = latest;
        if (code == null
                || !code.program().equals(compilation)
                || !code.export().equals(export)) {
            code = new Generated(compilation, export, generate(compilation, export.check(compilation)));
            latest = code;
        }
        return code.start().with(engine, options, log);
    }

    private Start generate(Compiled compilation, Export export) {
        int ranks = compilation.settings().ranks();
        if (export.target().sharesMemory() && compilation instanceof ImperativeCompilation imperative) {
            NativeProject project =
                    NativeProject.dropIn(imperative, export.target()).driving(imperative);
            return (engine, options, log) -> new KernelRun(
                    new ProgramRun(cache, project, ranks, log), imperative.kernel(), Reference.signature(imperative));
        } else if (export.target() == Target.C) {
            Bundle project = export.runnable(compilation);
            return (engine, options, log) -> new MpiRun(cache, project, ranks, options, log);
        }
        GeneratedProgram program = export.java(compilation);
        return (engine, options, log) -> prepare(new Job(program, ranks, engine, options));
    }

    public Execution prepare(Job job) {
        return new JavaRun(cache, job);
    }

    /** Translates only if no earlier process has for the same words, which must hold all that decides the outcome. */
    public Translation translation(List<String> words, Supplier<Translation> translator) throws IOException {
        return cache.translation(words, translator);
    }

    /** Generates and compiles a program to no end, since the first use of the compiler in a JVM takes longest. */
    public void warmUp(Compiled program) {
        Javac.compile(Job.of(program, EngineKind.EMBEDDED).sources(), List.of());
    }

    /** For timing versions of a program's kernel, on generated input of the given sizes. */
    public KernelStopwatch stopwatch(ImperativeCompilation program, Map<String, Long> sizes, Consumer<String> log)
            throws IOException {
        return new KernelStopwatch(
                cache, new KernelMemory(program.kernel().runnable(), KernelInput.generate(program, sizes, 1)), log);
    }

    /** For a user's own main program with its drop-ins. */
    public Execution prepareWhole(ImperativeCompilation program, Target target, Consumer<String> log) {
        return prepareProgram(
                NativeProject.dropIn(program, target), program.settings().ranks(), log);
    }

    /** For a user's own main program, on so many threads or ranks. */
    public Execution prepareProgram(NativeProject project, int workers, Consumer<String> log) {
        return new ProgramRun(cache, project, workers, log);
    }
}
