package ropewalk.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.export.NativeProject;
import ropewalk.export.Target;
import ropewalk.launch.Launcher;
import ropewalk.launch.RunReport;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.verify.Verdict;

/** Verifies a user's own main program: with its drop-ins it must print just what the original prints. */
final class ProgramComparison {
    private static final int SHARE_OF_HEAP = 16;
    private static final int BYTES_PER_LINE = 48;

    private record Printed(RunReport report, List<String> output, List<String> errors) {}

    private ProgramComparison() {}

    static Verdict of(ImperativeCompilation compilation, Target target, Launcher launcher, byte[] input) {
        int workers = compilation.settings().ranks();
        Printed wanted = run(launcher, NativeProject.original(compilation), 1, input);
        Printed got = run(launcher, NativeProject.dropIn(compilation, target).alwaysForking(), workers, input);
        for (Printed printed : List.of(wanted, got)) {
            if (!printed.report().succeeded()) {
                throw new Failure(
                        Failure.FAULT,
                        Stream.concat(
                                        printed.errors().stream().limit(20),
                                        Stream.of(printed.report().message()))
                                .collect(Collectors.joining("\n")));
            }
        }
        if (wanted.output().isEmpty() && wanted.errors().isEmpty()) {
            return new Verdict(
                    false, "the program prints nothing to compare: add --generate to verify its kernel instead");
        }
        return difference("output", wanted.output(), got.output())
                .or(() -> difference("error", wanted.errors(), got.errors()))
                .map(place -> new Verdict(false, place))
                .orElse(new Verdict(true, "the program prints just what the original does"));
    }

    private static Printed run(Launcher launcher, NativeProject project, int workers, byte[] input) {
        AtomicLong room = new AtomicLong(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP);
        ByteArrayOutputStream output = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                take(room, length);
                super.write(bytes, offset, length);
            }
        };
        List<String> errors = new ArrayList<>();
        RunReport report = launcher.prepareProgram(project, workers, line -> {
                    take(room, line.length() + BYTES_PER_LINE);
                    errors.add(line);
                })
                .run(new ByteArrayInputStream(input), "input", Digits.SEVEN, output);
        String kept = report.succeeded() ? output.toString(StandardCharsets.UTF_8) : "";
        return new Printed(report, kept.lines().toList(), errors);
    }

    private static void take(AtomicLong room, long bytes) {
        if (room.addAndGet(-bytes) < 0) {
            throw new IllegalStateException("it prints too much to compare, or never ends");
        }
    }

    private static Optional<String> difference(String stream, List<String> wanted, List<String> got) {
        int line = Arrays.mismatch(wanted.toArray(), got.toArray());
        return line < 0
                ? Optional.empty()
                : Optional.of("line " + (line + 1) + " of standard " + stream + " is " + shown(got, line)
                        + ", and the original's is " + shown(wanted, line));
    }

    private static String shown(List<String> lines, int line) {
        return line < lines.size() ? "'" + lines.get(line) + "'" : "missing";
    }
}
