package ropewalk.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import ropewalk.grade.Assignment;
import ropewalk.grade.AssignmentFile;
import ropewalk.grade.Grade;
import ropewalk.grade.GradeSheet;
import ropewalk.grade.Grader;
import ropewalk.launch.Launcher;

@Command(
        name = "grade",
        description = "Check a folder of students' plans against an assignment, and print CSV.",
        footer = {"  ropewalk grade plate.assignment.toml handed-in -o grades.csv"})
final class GradeCommand implements Runnable {
    private final Terminal terminal;
    private final Launcher launcher;

    @Parameters(index = "0", paramLabel = "ASSIGNMENT", description = "The assignment, as TOML.")
    private Path assignmentFile = Path.of("");

    @Parameters(index = "1", paramLabel = "DIR", description = "The plans, in this folder or in folders within it.")
    private Path folder = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the CSV to this file, marked as UTF-8 for spreadsheets.")
    private @Nullable Path output;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long one plan may run (default 120).")
    private int seconds = (int) Grader.USUAL_PATIENCE.toSeconds();

    GradeCommand(Terminal terminal, Launcher launcher) {
        this.terminal = terminal;
        this.launcher = launcher;
    }

    @Override
    public void run() {
        if (seconds < 1) {
            throw Failure.wrongCall("--timeout must be at least 1 second");
        } else if (!Files.isDirectory(folder)) {
            throw Failure.wrongCall(folder + " is not a folder");
        }
        List<Path> own = new ArrayList<>(List.of(assignmentFile));
        Assignment assignment = AssignmentFile.read(UserFiles.source(assignmentFile), name -> {
            own.add(assignmentFile.resolveSibling(name));
            return UserFiles.source(assignmentFile.resolveSibling(name));
        });
        List<Path> found = entries(folder).toList();
        if (output != null) {
            UserFiles.checkWritable(
                    output,
                    Stream.concat(
                                    own.stream(),
                                    found.stream()
                                            .filter(file -> !file.toString().endsWith(".csv")))
                            .toList());
            own.add(output);
        }
        List<Path> notPlans = own.stream().map(GradeCommand::normal).toList();
        Grader grader = new Grader(assignment, launcher, Duration.ofSeconds(seconds));
        Map<String, Grade> grades = new LinkedHashMap<>();
        found.stream()
                .filter(file -> !notPlans.contains(normal(file)))
                .forEach(file -> grades.put(folder.relativize(file).toString(), grader.grade(file)));
        if (output == null) {
            terminal.result(GradeSheet.of(grades));
        } else {
            UserFiles.write(output, '\uFEFF' + GradeSheet.of(grades));
        }
        terminal.err()
                .println(grades.values().stream().filter(Grade::passed).count() + " of " + grades.size() + " pass");
    }

    private static Path normal(Path file) {
        return file.toAbsolutePath().normalize();
    }

    /** The files that are not hidden, in name order. A folder that yields none is listed itself, so nobody is missed. */
    private Stream<Path> entries(Path place) {
        boolean top = place.equals(folder);
        if (!Files.isDirectory(place) || (!top && Files.isSymbolicLink(place))) {
            return Stream.of(place);
        }
        try (Stream<Path> inside = Files.list(place)) {
            List<Path> files = inside.filter(
                            file -> !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted()
                    .flatMap(this::entries)
                    .toList();
            return files.isEmpty() && !top ? Stream.of(place) : files.stream();
        } catch (IOException e) {
            if (top) {
                throw Failure.wrongCall("cannot read the folder " + folder);
            }
            return Stream.of(place);
        }
    }
}
