package ropewalk.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import ropewalk.export.NativeProject;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Outcome;

/**
 * A user's own main program, built with its drop-ins. Its input and output are whatever it makes them.
 *
 * @param workers the number of threads, or for MPI of ranks
 * @param log takes each line that it prints on standard error
 */
record ProgramRun(ProgramCache cache, NativeProject project, int workers, Consumer<String> log) implements Execution {
    private static final List<String> WITH_LARGEST_STACK =
            List.of("/bin/sh", "-c", "ulimit -s \"$(ulimit -H -s)\"; exec \"$@\"", "sh");

    @Override
    public RunReport run(InputStream input, String inputName, Digits digits, OutputStream output) {
        try {
            Path program = NativeBuild.of(project, cache, log);
            long start = System.nanoTime();
            int status = execute(program, List.of(), input, output);
            return status == 0
                    ? new RunReport(Outcome.Ending.FINISHED, "", record(System.nanoTime() - start))
                    : new RunReport(Outcome.Ending.FAULT, "error: " + failure(status), "");
        } catch (IOException e) {
            return RunReport.of(e);
        }
    }

    int execute(Path program, List<String> arguments, InputStream input, OutputStream output) throws IOException {
        List<String> command = new ArrayList<>();
        ProcessBuilder builder = new ProcessBuilder(command);
        Map<String, String> environment = builder.environment();
        if (project.compiler() == NativeProject.Compiler.MPI) {
            command.addAll(NativeBuild.wordsOf("MPIRUN", List.of("mpirun")));
            command.addAll(List.of("-n", Integer.toString(workers)));
            environment.putIfAbsent("OMPI_MCA_rmaps_base_oversubscribe", "1");
            environment.putIfAbsent("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe");
            environment.putAll(Map.of(
                    "OMPI_ALLOW_RUN_AS_ROOT",
                    "1",
                    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM",
                    "1",
                    "OMPI_MCA_orte_execute_quiet",
                    "1"));
        } else {
            environment.put("OMP_NUM_THREADS", Integer.toString(workers));
        }
        if (project.compiler() == NativeProject.Compiler.FORTRAN) {
            // With OpenMP, gfortran puts local and private arrays on the stack.
            environment.putIfAbsent("OMP_STACKSIZE", "256M");
            command.addAll(NativeBuild.EXECUTABLE_SUFFIX.isEmpty() ? WITH_LARGEST_STACK : List.of());
        }
        command.add(program.toString());
        command.addAll(arguments);
        return Child.run(builder, input, output, log);
    }

    /** The record of a run in which only the time was measured. */
    static String record(long nanoseconds) {
        return "rank: 0 0 " + nanoseconds + " 0 0 0 0\n";
    }

    static String failure(int status) {
        return Child.signalIn(status)
                .map(signal -> "the program was killed by signal " + signal
                        + "; if a subscript is outside its array, 'ropewalk verify' says which")
                .orElse("the program ended with status " + status);
    }
}
