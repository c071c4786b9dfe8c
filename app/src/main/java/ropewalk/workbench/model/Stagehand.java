package ropewalk.workbench.model;

import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import ropewalk.choice.Choices;
import ropewalk.choice.PlanFile;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.lesson.Program;
import ropewalk.nest.Nest;
import ropewalk.source.Span;

/** Puts a lesson's or an assignment's program in front, and keeps its terms in force for as long as it is there. */
final class Stagehand {
    private final Session session;
    private final BooleanProperty astray = new SimpleBooleanProperty();
    private Optional<Program> program = Optional.empty();
    private Terms terms = Terms.FREE;
    private Optional<Runnable> pending = Optional.empty();

    Stagehand(Session session) {
        this.session = session;
        session.document().saved().subscribe((before, now) -> impose());
        session.document().onOpen(this::impose);
        Stream.of(
                        session.program().linked(),
                        session.program().analysed(),
                        session.plan().planned(),
                        session.program().written(),
                        session.regions().judged())
                .forEach(stage -> stage.busy().subscribe((before, now) -> point()));
    }

    ReadOnlyBooleanProperty astray() {
        return astray;
    }

    /**
     * Opens a copy of a program with a plan to start from, unless an unedited one is in front. Nothing is ever written
     * to the teacher's files.
     */
    void present(Program shown, Terms imposed, Choices start) {
        tidy();
        program = Optional.of(shown);
        terms = imposed;
        Document document = session.document();
        if (!isInFront(shown)
                || !document.text().get().equals(textOf(shown))
                || (!imposed.hidesAnswers() && !document.plan().get().equals(textOf(start)))) {
            document.open(new Document.Contents(
                    shown.fileName(),
                    null,
                    TextFile.of(shown.text()),
                    TextFile.of(shown.input()),
                    null,
                    TextFile.of(textOf(start))));
        }
        impose();
    }

    void release() {
        tidy();
        program = Optional.empty();
        pending = Optional.empty();
        impose();
    }

    void choose(Choices choices) {
        session.plan().history().record(textOf(choices));
    }

    /** Turns to a nest and to one of its references, as soon as the analysis has found them. */
    void pointAt(String nestId, Optional<Integer> reference) {
        session.selection().nest().set(nestId);
        pending = Optional.of(() -> {
            session.program().analysed().get().ifPresent(analysed -> reveal(analysed, reference));
            session.regions()
                    .region()
                    .getValue()
                    .map(region -> region.scop().span())
                    .ifPresent(span -> session.selection().goTo(new Span(span.source(), span.end(), span.end())));
        });
        point();
    }

    private void point() {
        if (!session.plan().isBusy()) {
            Optional<Runnable> due = pending;
            pending = Optional.empty();
            due.ifPresent(Runnable::run);
        }
    }

    /** Goes to the end of the nest, so that a short editor shows its body and not the comments above it. */
    private void reveal(Compilation analysed, Optional<Integer> reference) {
        Optional<Nest> nest = session.program().nest().getValue();
        Span shown = nest.map(Nest::span).orElse(analysed.entry().span());
        session.selection().goTo(new Span(shown.source(), shown.end(), shown.end()));
        nest.ifPresent(found -> reference
                .filter(index -> index < found.references().size())
                .ifPresent(index ->
                        session.selection().reveal(found.references().get(index).span())));
    }

    private void impose() {
        boolean inFront = program.filter(this::isInFront).isPresent();
        astray.set(program.isPresent() && !inFront);
        session.program().terms().set(inFront ? terms : Terms.FREE);
        terms.assignment().filter(assignment -> inFront).ifPresent(assignment -> {
            Settings fixed = assignment.compilation().settings();
            session.program().entry().set(Optional.ofNullable(fixed.entry()));
            session.plan().ranks().set(fixed.ranks());
            fixed.parameters()
                    .forEach((name, size) -> session.plan().costSizes().set(name, Math.toIntExact(size)));
        });
    }

    /** What a student tries out in a lesson's step is not work that anyone should be asked to save. */
    private void tidy() {
        if (terms.equals(Terms.LESSON) && program.filter(this::isInFront).isPresent()) {
            session.document()
                    .plan()
                    .set(session.document().saved().get().plan().text());
        }
    }

    private static String textOf(Choices choices) {
        return choices.equals(Choices.NONE) ? "" : PlanFile.write(choices);
    }

    private static String textOf(Program shown) {
        return TextFile.of(shown.text()).text();
    }

    /** A lesson, which replaces the plan at every step, never takes over a file of the user's. */
    private boolean isInFront(Program shown) {
        Document.Contents front = session.document().saved().get();
        return front.name().equals(shown.fileName())
                && front.source().text().equals(textOf(shown))
                && (front.file() == null || terms.hidesAnswers());
    }
}
