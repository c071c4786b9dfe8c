package ropewalk.workbench.model;

import java.util.List;
import java.util.Optional;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import ropewalk.lesson.Lesson;
import ropewalk.lesson.View;
import ropewalk.planner.Planner;

/** A student's way through a lesson: the step on show, and what has become of each question. */
public final class LessonModel implements Course.Page {
    private final Session session;
    private final Stagehand stagehand;
    private final Lesson lesson;
    private final List<List<Attempt>> attempts;
    private final IntegerProperty position = new SimpleIntegerProperty();

    LessonModel(Session session, Stagehand stagehand, Lesson lesson) {
        this.session = session;
        this.stagehand = stagehand;
        this.lesson = lesson;
        attempts = lesson.steps().stream()
                .map(step -> step.questions().stream()
                        .map(question -> new Attempt(session, stagehand, question))
                        .toList())
                .toList();
    }

    public Lesson lesson() {
        return lesson;
    }

    public ReadOnlyIntegerProperty position() {
        return position;
    }

    public Lesson.Step step() {
        return lesson.steps().get(position.get());
    }

    /** One for each question of a step. */
    public List<Attempt> attemptsAt(int step) {
        return attempts.get(step);
    }

    /** How many questions were answered without being shown. */
    public long solved() {
        return attempts.stream()
                .flatMap(List::stream)
                .filter(attempt -> attempt.state().get() == Attempt.State.SOLVED)
                .count();
    }

    public void turnTo(int step) {
        at(step).setViews();
    }

    LessonModel at(int step) {
        position.set(Math.max(0, Math.min(step, lesson.steps().size() - 1)));
        return this;
    }

    void setViews() {
        View view = step().view();
        stagehand.present(view.program(), Terms.LESSON, view.choices());
        session.plan().ranks().set(view.ranks());
        session.plan().pictureSizes().level();
        session.plan().costSizes().level();
        session.plan().pictureSize().set(Math.min(view.size(), PlanModel.LARGEST_PICTURE));
        session.plan()
                .costSize()
                .set(session.document().imperative().getValue() ? (int) Planner.USUAL_SIZE : view.size());
        session.regions().colour().set(view.look().colour());
        session.regions().moved().set(view.look().moved());
        session.selection().phase().set(Phase.valueOf(view.stage().name()));
        stagehand.pointAt(
                view.nest(),
                Optional.of(view.reference()).filter(index -> index > 0 || view.stage() == View.Stage.ALIGN));
    }
}
