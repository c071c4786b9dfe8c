package ropewalk.workbench.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.align.Alignment;
import ropewalk.aligned.AlignedProgram;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.picture.NestPicture;
import ropewalk.practice.Practice;
import ropewalk.viz.algebra.AlignmentFigure;
import ropewalk.viz.algebra.Realignment;
import ropewalk.viz.draw.Figure;

/** The reference whose alignment is shown, and how far the user has stepped through it. */
public final class AlignModel {
    /** The pictures of one reference's alignment, from the problem to the outcome. */
    public record Frames(Nest nest, int reference, List<Figure> figures) {
        Reference shown() {
            return nest.references().get(reference);
        }

        boolean isSolid() {
            return Math.max(shown().subscripts().size(), nest.depth()) > 2;
        }
    }

    private static final int FLAT_SIZE = 5;
    private static final int SOLID_SIZE = 3;

    private final Session session;
    private final IntegerProperty reference = new SimpleIntegerProperty();
    private final IntegerProperty frame = new SimpleIntegerProperty();
    private final IntegerProperty pictureSize = new SimpleIntegerProperty(FLAT_SIZE);
    private final BooleanProperty programShown = new SimpleBooleanProperty();
    private final BooleanProperty practising = new SimpleBooleanProperty();
    private final BooleanProperty playing = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<Practice>> practice = new SimpleObjectProperty<>(Optional.empty());
    private final Derived<Frames> frames;
    private final Derived<Realignment> motion;
    private final Derived<AlignedProgram> program;

    public AlignModel(Session session, BooleanExpression showing) {
        this.session = session;
        ProgramModel source = session.program();
        frames = new Derived<Frames>(
                        session.workers(),
                        () -> source.nest()
                                .getValue()
                                .filter(nest -> !nest.references().isEmpty())
                                .map(nest -> {
                                    int index = Math.min(
                                            reference.get(), nest.references().size() - 1);
                                    return () -> frames(nest, index);
                                }),
                        source.nest(),
                        reference)
                .onlyWhile(showing);
        program = new Derived<AlignedProgram>(
                        session.workers(),
                        () -> source.analysed().get().map(analysed -> () -> AlignedProgram.of(analysed)),
                        source.analysed().value())
                .onlyWhile(showing.and(programShown));
        ObservableValue<Optional<Matrix>> answer = practice.map(now -> now.flatMap(Practice::answer));
        motion = new Derived<>(
                        session.workers(),
                        this::moving,
                        frames.value(),
                        session.plan().nest(),
                        practising,
                        pictureSize,
                        answer,
                        practice.map(now -> isSolved()))
                .onlyWhile(showing);
        frames.onValue(this::pose);
        frames.value()
                .map(Frames::isSolid)
                .orElse(false)
                .subscribe(solid -> pictureSize.set(solid ? SOLID_SIZE : FLAT_SIZE));
        Stream.of(showing, programShown, practising, reference)
                .forEach(state -> state.addListener((property, before, now) -> playing.set(false)));
        reference.addListener((property, before, now) -> frame.set(0));
        source.nest().map(nest -> nest.map(Nest::id)).addListener((property, before, now) -> restart());
        session.document().onOpen(this::restart);
        session.selection()
                .span()
                .addListener((property, before, span) -> source.nest()
                        .getValue()
                        .ifPresent(nest -> IntStream.range(0, nest.references().size())
                                .filter(index ->
                                        nest.references().get(index).span().contains(span))
                                .boxed()
                                .min(Comparator.<Integer>comparingInt(index -> nest.references()
                                                .get(index)
                                                .span()
                                                .text()
                                                .length())
                                        .thenComparing(index -> index != reference.get()))
                                .ifPresent(reference::set)));
    }

    /** The array's way to the aligned layout: under the solver's T or, in practice, the student's. */
    public Derived<Realignment> motion() {
        return motion;
    }

    /** Every size in the picture of {@link #motion}, which starts small enough for its subscripts to be read. */
    public IntegerProperty pictureSize() {
        return pictureSize;
    }

    public BooleanProperty practising() {
        return practising;
    }

    /** Empty for a reference that has no F. */
    public ReadOnlyObjectProperty<Optional<Practice>> practice() {
        return practice;
    }

    public void practise(UnaryOperator<Practice> move) {
        practice.set(practice.get().map(move));
    }

    /** Whether T has been found, and so is applied to the picture. */
    public boolean isAtOutcome() {
        return practising.get() ? isSolved() : frame() == lastFrame();
    }

    public ReadOnlyBooleanProperty playing() {
        return playing;
    }

    /** Starts or stops playing. At the outcome it starts from the problem again. */
    public void playOrPause() {
        if (!playing.get() && frame() == lastFrame()) {
            frame.set(0);
        }
        playing.set(!playing.get());
    }

    /** Takes one step of the playing, which ends at the outcome. */
    public void playOn() {
        frame.set(Math.min(lastFrame(), frame() + 1));
        playing.set(frame() < lastFrame());
    }

    public Derived<Frames> frames() {
        return frames;
    }

    public Derived<AlignedProgram> program() {
        return program;
    }

    public BooleanProperty programShown() {
        return programShown;
    }

    public ReadOnlyIntegerProperty frameProperty() {
        return frame;
    }

    /** The frame on show, which an edit may have left past the end. */
    public int frame() {
        return Math.min(frame.get(), lastFrame());
    }

    public String position() {
        return frame() == lastFrame()
                ? "Outcome"
                : frame() == 0 ? "The problem" : "Step " + frame() + " of " + (lastFrame() - 1);
    }

    /** Underlines the reference on show in the source, unless something else is selected. */
    public void markReference() {
        frames.get()
                .filter(shown -> session.selection().picked().get().isEmpty())
                .ifPresent(shown -> session.selection()
                        .span()
                        .set(shown.nest().references().get(shown.reference()).span()));
    }

    public void choose(int index) {
        reference.set(index);
        frames.get()
                .ifPresent(shown -> session.selection()
                        .reveal(shown.nest().references().get(index).span()));
    }

    /** Moves forwards or back, stopping at either end. */
    public void step(int by) {
        playing.set(false);
        frame.set((int) Math.max(0, Math.min(lastFrame(), (long) frame() + by)));
    }

    public int lastFrame() {
        return frames.get().map(shown -> shown.figures().size() - 1).orElse(0);
    }

    /** An edit that leaves F and L as they were leaves the student's work too. */
    private void pose(Frames shown) {
        Practice fresh = Practice.of(
                shown.nest().accessMatrix(shown.shown()), shown.nest().writeMatrix());
        if (shown.shown().obstacle().isPresent()) {
            practice.set(Optional.empty());
        } else if (practice.get()
                .filter(begun ->
                        begun.access().equals(fresh.access()) && begun.written().equals(fresh.written()))
                .isEmpty()) {
            practice.set(Optional.of(fresh));
        }
    }

    private boolean isSolved() {
        return practice.get()
                .filter(now -> now.verdict() == Practice.Verdict.SOLVED)
                .isPresent();
    }

    private Optional<Callable<Realignment>> moving() {
        int size = pictureSize.get();
        boolean hidden = practising.get() && !isSolved();
        Optional<Matrix> answer = practice.get().filter(now -> practising.get()).flatMap(Practice::answer);
        return frames.get()
                .flatMap(shown -> session.plan()
                        .nest()
                        .getValue()
                        .filter(planned -> planned.nest().equals(shown.nest()))
                        .map(planned -> () -> {
                            Reference read = shown.shown();

                            NestPicture picture = planned.picture(new SizeChoice(size, Map.of()));
                            Alignment alignment = Alignment.of(planned.nest(), read);
                            if (alignment instanceof Alignment.NotAffine) {
                                return Realignment.none(picture, read, "Any of these elements may be read.");
                            }
                            if (hidden) {
                                return Realignment.none(
                                        picture, read, "The elements that are read. They move when you have found T.");
                            }
                            return alignment instanceof Alignment.Aligned aligned
                                    ? Realignment.of(picture, read, answer.orElse(aligned.matrix()))
                                    : Realignment.impossible(picture, read);
                        }));
    }

    private void restart() {
        playing.set(false);
        reference.set(0);
        frame.set(0);
    }

    private static Frames frames(Nest nest, int index) {
        Alignment alignment = Alignment.of(nest, nest.references().get(index));
        return new Frames(
                nest,
                index,
                IntStream.range(0, AlignmentFigure.frames(alignment))
                        .mapToObj(frame -> AlignmentFigure.of(nest, alignment, frame))
                        .toList());
    }
}
