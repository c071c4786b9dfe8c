package ropewalk.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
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
import ropewalk.runtime.EmbeddedEngine;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Harness;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.ProgramOptions;
import ropewalk.runtime.SpmdProgram;
import ropewalk.verify.JavaSource;
import ropewalk.verify.Javac;
import ropewalk.verify.KernelInput;
import ropewalk.verify.Reference;

/** Compiles and runs jobs. Whatever goes wrong comes back as a report, never as an exception. */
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
        return new JavaRun(this, job);
    }

    /** Translates only if no earlier process has for the same words, which must hold all that decides the outcome. */
    public Translation translation(List<String> words, Supplier<Translation> translator) throws IOException {
        return cache.translation(words, translator);
    }

    /** Generates and compiles a program to no end, since the first use of the compiler in a JVM takes longest. */
    public void warmUp(Compiled program) {
        Javac.compile(sourcesOf(Job.of(program, EngineKind.EMBEDDED)), List.of());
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

    /**
     * Starts a job in a child JVM, and returns at once.
     *
     * @param output takes the results' text piece by piece, on a background thread
     */
    public Run start(Job job, String fibre, Consumer<String> output) {
        return prepare(job).start(fibre, output);
    }

    /** Runs a job to its end and prints its results. The embedded engine runs in this JVM, which saves starting another. */
    public RunReport run(Job job, InputStream input, String inputName, Digits digits, OutputStream output) {
        return guarded(() -> job.engine() == EngineKind.EMBEDDED
                ? here(job, input, inputName, digits, output)
                : inChild(job, input, inputName, digits, output));
    }

    /** Runs a job to its end in a JVM of its own, whatever its engine. An interrupt kills it. */
    public RunReport runApart(Job job, InputStream input, String inputName, OutputStream output) {
        return guarded(() -> inChild(job, input, inputName, Digits.SEVEN, output));
    }

    private RunReport here(Job job, InputStream input, String inputName, Digits digits, OutputStream output)
            throws IOException, ClassNotFoundException {
        URL[] jar = {compiled(job).toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(jar, SpmdProgram.class.getClassLoader())) {
            Class<? extends SpmdProgram> program =
                    loader.loadClass(job.program().className()).asSubclass(SpmdProgram.class);
            Outcome outcome = Harness.run(
                    program, new EmbeddedEngine(job.ranks()), input, inputName, ProgramOptions.parse(job.options()));
            outcome.print(digits, output);
            return RunReport.of(outcome);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private RunReport inChild(Job job, InputStream input, String inputName, Digits digits, OutputStream output)
            throws IOException {
        List<Path> classPath = new ArrayList<>();
        Mpj mpj = null;
        if (job.engine() == EngineKind.MPJ) {
            mpj = Mpj.find().orElse(null);
            if (mpj == null) {
                return RunReport.aborted(Mpj.whyMissing());
            }
            classPath.addAll(mpj.classPath());
            classPath.add(cache.jar(Mpj.binding(), mpj.classPath()));
        }
        classPath.add(compiled(job));
        return new ChildJvm(job, classPath, mpj, inputName, digits).await(input, output);
    }

    private Path compiled(Job job) throws IOException {
        return cache.jar(sourcesOf(job), List.of());
    }

    private static List<JavaSource> sourcesOf(Job job) {
        return List.of(new JavaSource(job.program().className(), job.program().text()));
    }

    private interface Attempt {
        RunReport make() throws IOException, ClassNotFoundException;
    }

    private static RunReport guarded(Attempt attempt) {
        try {
            return attempt.make();
        } catch (Javac.Failure e) {
            return RunReport.aborted(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return RunReport.aborted("cannot finish the run: " + e.getMessage());
        } catch (ClassNotFoundException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
            return RunReport.of(Outcome.aborted(e));
        }
    }
}
