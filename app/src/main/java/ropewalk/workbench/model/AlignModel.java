package ropewalk.workbench.model;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import ropewalk.align.Alignment;
import ropewalk.aligned.AlignedProgram;
import ropewalk.nest.Nest;
import ropewalk.viz.algebra.AlignmentFigure;
import ropewalk.viz.draw.Figure;

/** The reference whose alignment is shown, and how far the user has stepped through it. */
public final class AlignModel {
    /** The pictures of one reference's alignment, from the problem to the outcome. */
    public record Frames(Nest nest, int reference, List<Figure> figures) {}

    private final Session session;
    private final IntegerProperty reference = new SimpleIntegerProperty();
    private final IntegerProperty frame = new SimpleIntegerProperty();
    private final BooleanProperty programShown = new SimpleBooleanProperty();
    private final Derived<Frames> frames;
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
        reference.addListener((property, before, now) -> frame.set(0));
        source.nest().map(nest -> nest.map(Nest::id)).addListener((property, before, now) -> restart());
        session.document().onOpen(this::restart);
        session.selection()
                .span()
                .addListener((property, before, span) -> source.nest()
                        .getValue()
                        .ifPresent(nest -> IntStream.range(0, nest.references().size())
                                .filter(index ->
                                        nest.references().get(index).span().equals(span))
                                .boxed()
                                .min(Comparator.comparing(index -> index != reference.get()))
                                .ifPresent(reference::set)));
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

    /** Underlines the reference on show in the source. */
    public void markReference() {
        frames.get()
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
        frame.set((int) Math.max(0, Math.min(lastFrame(), (long) frame() + by)));
    }

    public int lastFrame() {
        return frames.get().map(shown -> shown.figures().size() - 1).orElse(0);
    }

    private void restart() {
        reference.set(0);
        frame.set(0);
    }

    private static Frames frames(Nest nest, int index) {
        Alignment alignment = Alignment.of(nest, nest.references().get(index));
        return new Frames(
                nest,
                index,
                IntStream.range(0, AlignmentFigure.frames(alignment))
                        .mapToObj(frame -> AlignmentFigure.of(alignment, frame))
                        .toList());
    }
}
