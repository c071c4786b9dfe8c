package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.grade.AssignmentFile;
import ropewalk.launch.Launcher;
import ropewalk.lesson.LessonFile;
import ropewalk.source.CompileError;

/** The lesson or assignment that is open beside the program, if any. */
public final class Course {
    /** What the pane shows. */
    public sealed interface Page permits Closed, Catalogue, Opening, Faulty, LessonModel, AssignmentModel {}

    public record Closed() implements Page {}

    public record Catalogue(List<Handout> handouts) implements Page {}

    public record Opening(String name) implements Page {}

    /** A file that cannot be used, and the message for its author. */
    public record Faulty(String name, String message) implements Page {}

    private final Session session;
    private final Launcher launcher;
    private final Stagehand stagehand;
    private final ObjectProperty<Page> page = new SimpleObjectProperty<>(new Closed());
    private final Map<Handout, LessonModel> begun = new HashMap<>();
    private Optional<Path> file = Optional.empty();
    private Runnable cancel = () -> {};

    Course(Session session, Launcher launcher) {
        this.session = session;
        this.launcher = launcher;
        stagehand = new Stagehand(session);
    }

    public static boolean opens(Path file) {
        return LessonFile.isNamedAsOne(file) || AssignmentFile.isNamedAsOne(file);
    }

    public ReadOnlyObjectProperty<Page> page() {
        return page;
    }

    public ObservableValue<Boolean> isOpen() {
        return page.map(shown -> !(shown instanceof Closed));
    }

    /** Whether the program in front is another than the page's. */
    public ObservableValue<Boolean> isAstray() {
        return stagehand.astray();
    }

    /** The user's own file that the page came from. */
    public Optional<Path> file() {
        return file;
    }

    /** A bundled lesson as the student left it. */
    public Optional<LessonModel> begun(Handout handout) {
        return Optional.ofNullable(begun.get(handout));
    }

    public void close() {
        leave(new Closed());
    }

    public void list() {
        load("the lessons", Handout::bundled, Catalogue::new);
    }

    public void open(Handout handout) {
        if (handout.isAssignment()) {
            load(handout.title(), handout::assignment, this::assign);
        } else if (begun.containsKey(handout)) {
            leave(new Opening(handout.title()));
            begun(handout).ifPresent(this::show);
        } else {
            load(
                    handout.title(),
                    handout::lesson,
                    lesson -> begun.computeIfAbsent(handout, key -> new LessonModel(session, stagehand, lesson)));
        }
    }

    /** Opens a lesson or an assignment. Opening the same lesson again stays at its step, for whoever is writing it. */
    public void open(Path chosen) {
        int step = file.equals(Optional.of(chosen)) && page.get() instanceof LessonModel lesson
                ? lesson.position().get()
                : 0;
        String name = String.valueOf(chosen.getFileName());
        if (AssignmentFile.isNamedAsOne(chosen)) {
            load(name, () -> Handout.assignmentAt(chosen), this::assign);
        } else {
            load(name, () -> Handout.lessonAt(chosen), lesson -> new LessonModel(session, stagehand, lesson).at(step));
        }
        file = Optional.of(chosen);
    }

    /** Brings the page's program and views back. */
    public void restore() {
        if (page.get() instanceof LessonModel lesson) {
            lesson.setViews();
        } else if (page.get() instanceof AssignmentModel assignment) {
            assignment.setViews();
        }
    }

    private Page assign(Handout.Homework homework) {
        return new AssignmentModel(session, stagehand, launcher, homework);
    }

    private <T> void load(String name, Callable<T> reading, Function<T, Page> paging) {
        leave(new Opening(name));
        cancel = session.workers()
                .submit(
                        reading,
                        read -> show(paging.apply(read)),
                        failure -> show(new Faulty(
                                name,
                                failure instanceof CompileError
                                        ? String.valueOf(failure.getMessage())
                                        : (failure instanceof IOException ? "It cannot be read: " : "")
                                                + Failures.describe(failure))));
    }

    private void show(Page next) {
        page.set(next);
        restore();
    }

    private void leave(Page next) {
        cancel.run();
        if (page.get() instanceof AssignmentModel assignment) {
            assignment.close();
        }
        file = Optional.empty();
        stagehand.release();
        page.set(next);
    }
}
