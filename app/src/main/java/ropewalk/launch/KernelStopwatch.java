package ropewalk.launch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.execute.KernelMemory;
import ropewalk.export.NativeProject;
import ropewalk.export.Target;

/** Times OpenMP versions of one kernel on one input, and makes sure that all give the same results. */
public final class KernelStopwatch implements AutoCloseable {
    private final ProgramCache cache;
    private final Consumer<String> log;
    private final Path arguments;
    private OptionalLong checksum = OptionalLong.empty();

    KernelStopwatch(ProgramCache cache, KernelMemory memory, Consumer<String> log) throws IOException {
        this.cache = cache;
        this.log = log;
        this.arguments = KernelRun.saved(memory);
    }

    public double secondsOf(ImperativeCompilation program) throws IOException {
        NativeProject project = NativeProject.dropIn(program, Target.OPENMP).driving(program);
        ByteBuffer results = KernelRun.results(
                new ProgramRun(cache, project, program.settings().ranks(), log), arguments);
        double seconds = KernelRun.secondsIn(results);
        CRC32 digest = new CRC32();
        digest.update(results.limit(results.limit() - Double.BYTES));
        boolean regroups =
                program.regions().stream().anyMatch(region -> region.pins().regroup());
        if (!regroups && checksum.orElse(digest.getValue()) != digest.getValue()) {
            throw new IOException(
                    "two schedules gave different results: 'ropewalk verify' shows whether a subscript is out of bounds");
        }
        checksum = OptionalLong.of(digest.getValue());
        return seconds;
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(arguments);
    }
}
