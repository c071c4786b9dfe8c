package ropewalk.launch;

import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import ropewalk.runtime.EmbeddedEngine;
import ropewalk.runtime.Engine;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Harness;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.ProgramOptions;
import ropewalk.runtime.SpmdProgram;

/** What a {@link ChildJvm} runs. It reads FIBRE, and writes a {@link RunReport} followed by the results. */
public final class ChildMain {
    private static final long PARENT_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private ChildMain() {}

    /** Takes the parent's process id, the class, the engine, the number of ranks, the digits, the input's name and the job's options. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        System.setOut(System.err);
        haltWithParent(Long.parseLong(arguments[0]));
        Class<? extends SpmdProgram> program = Class.forName(arguments[1]).asSubclass(SpmdProgram.class);
        Engine engine = engine(EngineKind.valueOf(arguments[2]), Integer.parseInt(arguments[3]));
        ProgramOptions options = ProgramOptions.parse(List.of(arguments).subList(6, arguments.length));
        Outcome outcome = Harness.run(program, engine, System.in, arguments[5], options);
        DataOutputStream output = new DataOutputStream(new FileOutputStream(FileDescriptor.out));
        RunReport.of(outcome).writeTo(output);
        outcome.print(Digits.valueOf(arguments[4]), output);
        Runtime.getRuntime().halt(outcome.status());
    }

    private static Engine engine(EngineKind kind, int ranks) throws ReflectiveOperationException {
        return kind == EngineKind.EMBEDDED
                ? new EmbeddedEngine(ranks)
                : Class.forName(Mpj.ENGINE)
                        .asSubclass(Engine.class)
                        .getConstructor(int.class)
                        .newInstance(ranks);
    }

    /** Asks who the parent is, not whether it lives: a dead process counts as alive until somebody collects it. */
    private static void haltWithParent(long pid) {
        Thread watch = new Thread(() -> {
            while (hasAncestor(ProcessHandle.current(), pid)) {
                LockSupport.parkNanos(PARENT_CHECK_NANOS);
            }
            Runtime.getRuntime().halt(1);
        });
        watch.setDaemon(true);
        watch.start();
    }

    private static boolean hasAncestor(ProcessHandle process, long pid) {
        return process.parent()
                .filter(parent -> parent.pid() == pid || hasAncestor(parent, pid))
                .isPresent();
    }
}
