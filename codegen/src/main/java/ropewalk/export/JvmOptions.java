package ropewalk.export;

import java.util.List;
import java.util.stream.Stream;
import ropewalk.codegen.JavaTarget;

/** Options for a JVM that runs a generated program, whether Ropewalk starts it or an export does. */
public final class JvmOptions {
    /** The launcher scripts give the same to a run that has no JVM of its own. The heap starts large, as a
     * collection stops all ranks and scatters the rows that were made in order. */
    public static final List<String> TUNING = Stream.concat(
                    Stream.of(
                            "-XX:+UseParallelGC",
                            "-XX:InitialRAMPercentage=8",
                            "-XX:MaxRAMPercentage=75",
                            "-XX:-DontCompileHugeMethods"),
                    JavaTarget.JVM_OPTIONS.stream())
            .toList();

    /** With these, nothing but the program writes to standard output. */
    public static final List<String> ALL = Stream.concat(
                    Stream.of("-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-XX:-UsePerfData"), TUNING.stream())
            .toList();

    private JvmOptions() {}
}
