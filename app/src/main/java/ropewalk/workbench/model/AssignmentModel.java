package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;
import ropewalk.choice.Choices;
import ropewalk.choice.PlanFile;
import ropewalk.grade.Assignment;
import ropewalk.grade.Grade;
import ropewalk.grade.Grader;
import ropewalk.launch.Launcher;
import ropewalk.lesson.Program;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.source.CompileError;
import ropewalk.source.Source;

/** An assignment, the student's plan for it, and how that plan fared. */
public final class AssignmentModel implements Course.Page {
    private final Session session;
    private final Stagehand stagehand;
    private final Launcher launcher;
    private final Assignment assignment;
    private final Program program;
    private final ObjectProperty<Choices> choices = new SimpleObjectProperty<>(Choices.NONE);
    private final ObjectProperty<Optional<Grade>> grade = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Path>> savedAt = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanProperty checking = new SimpleBooleanProperty();
    private final Subscription following;
    private Runnable cancel = () -> {};

    AssignmentModel(Session session, Stagehand stagehand, Launcher launcher, Handout.Homework homework) {
        this.session = session;
        this.stagehand = stagehand;
        this.launcher = launcher;
        assignment = homework.assignment();
        Source main = assignment.compilation().sources().get(0);
        program = new Program(String.valueOf(Path.of(main.name()).getFileName()), main.text(), homework.input());
        // Later, because the parts of a document change one by one when another comes to the front.
        following = session.document().plan().subscribe(() -> session.workers().atHome(this::follow));
    }

    public Assignment assignment() {
        return assignment;
    }

    public ReadOnlyObjectProperty<Choices> choices() {
        return choices;
    }

    /** The verdict on the plan as it is now. */
    public ReadOnlyObjectProperty<Optional<Grade>> grade() {
        return grade;
    }

    public ReadOnlyBooleanProperty checking() {
        return checking;
    }

    /** Where the plan as it is now has been saved. */
    public ReadOnlyObjectProperty<Optional<Path>> savedAt() {
        return savedAt;
    }

    /** The student's C for one of the assignment's nests. */
    public Optional<Matrix> matrixOf(Nest nest) {
        return Optional.ofNullable(
                choices.get().pinsOf(nest, assignment.compilation().nests()).matrix());
    }

    public void turnTo(Nest nest) {
        setViews();
        stagehand.pointAt(nest.id(), Optional.empty());
    }

    /** Runs the plan on the assignment's own program, exactly as grading will. */
    public void check() {
        forgetGrade();
        Choices plan = choices.get();
        checking.set(true);
        cancel = session.workers()
                .submit(
                        () -> new Grader(assignment, launcher).grade(plan),
                        this::conclude,
                        failure -> conclude(new Grade(null, List.of(Failures.describe(failure)))));
    }

    public void save(Prompts prompts) {
        String name = PlanFile.beside(Path.of(program.fileName())).toString();
        prompts.chooseFileToSave(name, savedAt.get().or(session.course()::file)).ifPresent(file -> {
            try {
                TextFile.of(PlanFile.write(choices.get())).write(file);
                savedAt.set(Optional.of(file));
            } catch (IOException e) {
                prompts.report("Cannot save " + file, Failures.describe(e));
            }
        });
    }

    /** Takes up a plan that was saved earlier. */
    public void load(Prompts prompts) {
        prompts.chooseFileToOpen(savedAt.get().or(session.course()::file)).ifPresent(file -> {
            try {
                Choices saved = PlanFile.read(Source.read(file));
                setViews();
                stagehand.choose(saved);
            } catch (IOException | CompileError e) {
                prompts.report("Cannot open " + file, Failures.describe(e));
            }
        });
    }

    void setViews() {
        List<Source> sources = assignment.compilation().sources();
        stagehand.present(program, new Terms(true, Optional.of(assignment)), Choices.NONE);
        session.tabs().supply(sources.subList(1, sources.size()));
        if (session.document().plan().get().isEmpty()) {
            stagehand.choose(choices.get());
        }
        follow();
        session.selection().phase().set(Phase.DECOMPOSE);
        assignment.asked().stream().findFirst().ifPresent(nest -> stagehand.pointAt(nest.id(), Optional.empty()));
    }

    void close() {
        following.unsubscribe();
        forgetGrade();
    }

    private void follow() {
        if (!stagehand.astray().get() && !session.plan().choices().equals(choices.get())) {
            forgetGrade();
            savedAt.set(Optional.empty());
            choices.set(session.plan().choices());
        }
    }

    private void conclude(Grade reached) {
        checking.set(false);
        grade.set(Optional.of(reached));
    }

    private void forgetGrade() {
        cancel.run();
        checking.set(false);
        grade.set(Optional.empty());
    }
}
