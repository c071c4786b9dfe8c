package ropewalk.workbench.model;

import java.util.Optional;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import ropewalk.lesson.Phrase;
import ropewalk.lesson.Question;
import ropewalk.lesson.Task;
import ropewalk.lesson.Verdict;

/** What a student has made of one question. */
public final class Attempt {
    public enum State {
        OPEN,
        CHECKING,
        SOLVED,
        SHOWN
    }

    private final Session session;
    private final Stagehand stagehand;
    private final Question question;
    private final StringProperty typed = new SimpleStringProperty("");
    private final IntegerProperty picked = new SimpleIntegerProperty(-1);
    private final IntegerProperty hintsGiven = new SimpleIntegerProperty();
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(State.OPEN);
    private final ObjectProperty<Optional<Verdict>> verdict = new SimpleObjectProperty<>(Optional.empty());

    Attempt(Session session, Stagehand stagehand, Question question) {
        this.session = session;
        this.stagehand = stagehand;
        this.question = question;
        typed.subscribe(() -> verdict.set(Optional.empty()));
        picked.subscribe(() -> verdict.set(Optional.empty()));
    }

    public Question question() {
        return question;
    }

    public StringProperty typed() {
        return typed;
    }

    /** The chosen option, or -1. */
    public IntegerProperty picked() {
        return picked;
    }

    public ReadOnlyIntegerProperty hintsGiven() {
        return hintsGiven;
    }

    public ReadOnlyObjectProperty<State> state() {
        return state;
    }

    /** The verdict on the answer as it stands. */
    public ReadOnlyObjectProperty<Optional<Verdict>> verdict() {
        return verdict;
    }

    public boolean isOver() {
        return state.get() == State.SOLVED || state.get() == State.SHOWN;
    }

    public void hint() {
        hintsGiven.set(Math.min(hintsGiven.get() + 1, question.hints().size()));
    }

    public void check() {
        if (state.get() != State.OPEN) {
            return;
        }
        if (question.task() instanceof Task.Typed task) {
            conclude(typed.get().isBlank() ? unanswered("Type an answer first.") : task.check(typed.get()));
        } else if (question.task() instanceof Task.Choice task) {
            conclude(picked.get() < 0 ? unanswered("Pick an answer first.") : task.check(picked.get()));
        } else if (stagehand.astray().get()) {
            conclude(unanswered("Another program is in front. Go back to the lesson's first."));
        } else {
            Task.Goal goal = (Task.Goal) question.task();
            Request request = session.plan().request();
            verdict.set(Optional.empty());
            state.set(State.CHECKING);
            session.workers()
                    .submit(
                            () -> goal.check(request.choices()),
                            this::conclude,
                            failure -> conclude(
                                    unanswered("This plan cannot be checked: " + Failures.describe(failure) + ".")));
        }
    }

    /** Gives the answer away, in the place where the student would have put it. */
    public void reveal() {
        if (question.task() instanceof Task.Typed task) {
            typed.set(task.answer());
        } else if (question.task() instanceof Task.Choice task) {
            picked.set(task.answer());
        } else {
            session.course().restore();
            stagehand.choose(((Task.Goal) question.task()).answer());
        }
        verdict.set(Optional.empty());
        state.set(State.SHOWN);
    }

    private void conclude(Verdict reached) {
        verdict.set(Optional.of(reached));
        state.set(reached.isRight() ? State.SOLVED : State.OPEN);
    }

    private static Verdict unanswered(String advice) {
        return new Verdict(Verdict.Outcome.UNREADABLE, Phrase.of(advice));
    }
}
