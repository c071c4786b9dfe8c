package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ropewalk.grade.Assignment;
import ropewalk.grade.AssignmentFile;
import ropewalk.lesson.Lesson;
import ropewalk.lesson.LessonFile;
import ropewalk.source.Source;

/** A bundled lesson or assignment, and the reading of the user's own. All of it is slow. */
public record Handout(String fileName, String title, String summary, String text) {
    /** An assignment, and the input that lies beside its program. */
    record Homework(Assignment assignment, String input) {}

    /** The lessons in order, and then the assignments. */
    static List<Handout> bundled() {
        List<Handout> handouts = new ArrayList<>();
        Sample.texts(".md").forEach((name, text) -> {
            LessonFile.Cover cover = LessonFile.cover(new Source(name, text));
            handouts.add(new Handout(name, cover.title(), cover.summary(), text));
        });
        Sample.texts(".assignment.toml")
                .forEach((name, text) -> handouts.add(new Handout(
                        name,
                        bundledAssignment(name, text).title(),
                        "Meet a budget by yourself, with the solver's answers hidden.",
                        text)));
        return handouts;
    }

    static Lesson lessonAt(Path file) throws IOException {
        return LessonFile.read(Source.read(file), file.toAbsolutePath().resolveSibling(""));
    }

    static Homework assignmentAt(Path file) throws IOException {
        Assignment assignment = AssignmentFile.read(file);
        if (assignment.compilation().settings().ranks() > PlanModel.MOST_RANKS) {
            throw new IllegalArgumentException("The workbench shows at most " + PlanModel.MOST_RANKS
                    + " ranks. Write the plan file by hand, and check it with 'ropewalk grade'.");
        }
        Path input =
                Document.inputBeside(file.resolveSibling(assignment.program().get(0)));
        boolean shown = Files.isRegularFile(input) && Files.size(input) <= Document.LONGEST_SHOWN_INPUT;
        return new Homework(assignment, shown ? Files.readString(input) : "");
    }

    public boolean isAssignment() {
        return AssignmentFile.isNamedAsOne(Path.of(fileName));
    }

    Lesson lesson() {
        return LessonFile.read(new Source(fileName, text), Path.of(""));
    }

    Homework assignment() {
        Assignment assignment = bundledAssignment(fileName, text);
        return new Homework(
                assignment, programNamed(assignment.program().get(0)).input());
    }

    private static Assignment bundledAssignment(String name, String text) {
        return AssignmentFile.read(
                new Source(name, text),
                program -> new Source(program, programNamed(program).text()));
    }

    private static Sample programNamed(String fileName) {
        return Sample.bundled().stream()
                .filter(sample -> sample.topic().equals("assignments")
                        && sample.fileName().equals(fileName))
                .findFirst()
                .orElseThrow();
    }
}
