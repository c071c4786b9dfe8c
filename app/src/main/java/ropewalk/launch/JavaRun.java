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
import ropewalk.runtime.EmbeddedEngine;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Harness;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.ProgramOptions;
import ropewalk.runtime.SpmdProgram;
import ropewalk.verify.Javac;

/** A Java program on this computer. */
record JavaRun(ProgramCache cache, Job job) implements Execution {
    /** The embedded engine runs in this JVM, which saves starting another. */
    @Override
    public RunReport run(InputStream input, String inputName, Digits digits, OutputStream output) {
        return guarded(() -> job.engine() == EngineKind.EMBEDDED
                ? here(input, inputName, digits, output)
                : inChild(input, inputName, digits, output));
    }

    @Override
    public RunReport runApart(InputStream input, String inputName, OutputStream output) {
        return guarded(() -> inChild(input, inputName, Digits.SEVEN, output));
    }

    private RunReport here(InputStream input, String inputName, Digits digits, OutputStream output)
            throws IOException, ClassNotFoundException {
        URL[] jar = {compiled().toUri().toURL()};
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

    private RunReport inChild(InputStream input, String inputName, Digits digits, OutputStream output)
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
        classPath.add(compiled());
        return new ChildJvm(job, classPath, mpj, inputName, digits).await(input, output);
    }

    private Path compiled() throws IOException {
        return cache.jar(job.sources(), List.of());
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
