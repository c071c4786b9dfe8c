package ropewalk.viz.algebra;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.align.Alignment;
import ropewalk.linear.Elimination;
import ropewalk.linear.Matrix;
import ropewalk.linear.RowOperation;
import ropewalk.nest.Nest;
import ropewalk.practice.Practice;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Sketch;

/** The search for T as a sequence of frames: the problem, each recorded row operation, and the outcome. */
public final class AlignmentFigure {
    private static final double SIZE = 19;
    private static final double TEXT_WIDTH = 520;

    private final Equations equations;

    private AlignmentFigure(Nest nest) {
        equations = new Equations(nest.loops());
    }

    public static int frames(Alignment alignment) {
        return elimination(alignment)
                .map(elimination -> elimination.steps().size() + 2)
                .orElse(1);
    }

    /** One frame, counted from 0. Each row stands for a loop of the nest. */
    public static Figure of(Nest nest, Alignment alignment, int frame) {
        return new AlignmentFigure(nest).frame(alignment, frame);
    }

    /** The student's matrix, after the one from which the last operation made it. */
    public static Figure of(Nest nest, Practice practice) {
        return new AlignmentFigure(nest).practised(practice);
    }

    private Figure frame(Alignment alignment, int frame) {
        Optional<Elimination> recorded = elimination(alignment);
        if (recorded.isEmpty()) {
            return sentence(alignment.conclusion());
        }
        Elimination elimination = recorded.get();
        if (frame == 0) {
            return captioned(
                    augmented(elimination, 0, true).figure(),
                    "We look for T with T·F = L, so that each iteration reads where it writes. Transposed, that is"
                            + " Fᵀ·Tᵀ = Lᵀ: reduce the left half to the identity, and the right half becomes Tᵀ.");
        }
        return frame <= elimination.steps().size() ? step(elimination, frame - 1) : outcome(alignment, elimination);
    }

    private Figure step(Elimination elimination, int index) {
        Elimination.Step step = elimination.steps().get(index);
        Typeset before = augmented(elimination, index, false);
        Typeset after = augmented(elimination, index + 1, false);
        after.washRow(step.operation().row(), Role.ACCENT);
        int pivotBefore = step.pivotRow();
        if (step.operation() instanceof RowOperation.Swap swap) {
            after.washRow(swap.other(), Role.ACCENT);
            pivotBefore = swap.row() + swap.other() - step.pivotRow();
        }
        before.ring(pivotBefore, step.pivotColumn(), Role.CAUTION);
        after.ring(step.pivotRow(), step.pivotColumn(), Role.CAUTION);
        return captioned(
                keyed(Figures.row(12, before.figure(), arrow(step.operation().notation()), after.figure())),
                step.explanation());
    }

    private Figure practised(Practice practice) {
        int count = practice.moves().size();
        Typeset now = augmented(practice, count, count == 0);
        if (count == 0) {
            return captioned(
                    now.figure(),
                    "Find T with T·F = L, or show that there is none. Reduce the left half, and the right half becomes Tᵀ.");
        }
        List<RowOperation> last = practice.moves().get(count - 1).operations();
        now.washRow(last.get(0).row(), Role.ACCENT);
        if (last.get(0) instanceof RowOperation.Swap swap) {
            now.washRow(swap.other(), Role.ACCENT);
        }
        return captioned(
                Figures.row(
                        12,
                        augmented(practice, count - 1, false).figure(),
                        arrow(notation(last.stream())),
                        now.figure()),
                "So far:  " + notation(practice.moves().stream().flatMap(move -> move.operations().stream())));
    }

    private static String notation(Stream<RowOperation> operations) {
        return operations
                .map(operation -> operation.notation().replace(' ', '\u00a0'))
                .collect(Collectors.joining(";  "));
    }

    private static Figure arrow(String label) {
        Sketch arrow = new Sketch();
        Lettering notation = Lettering.BODY.sized(14).in(Role.ACCENT);
        double half = notation.width(label) / 2 + 4;
        arrow.text(0, -14, label, Anchor.MIDDLE, notation);
        arrow.arrow(List.of(new Point(-half, 0), new Point(half, 0)), Role.ACCENT, 1.5);
        arrow.reserve(0, 0, 0, 24);
        return arrow.figure();
    }

    private Figure outcome(Alignment alignment, Elimination elimination) {
        Typeset reduced = augmented(elimination, elimination.steps().size(), false);
        Figure verdict = Figures.text("No T exists", Lettering.HEADING.sized(17).in(Role.BAD));
        if (alignment instanceof Alignment.Aligned aligned) {
            reduced.washColumns(elimination.rank(), elimination.unknowns(), Role.GOOD);
            verdict = Figures.card(
                    Figures.row(
                            20,
                            Typeset.named("T", aligned.matrix(), SIZE),
                            Typeset.named("t", Typeset.vector(aligned.offset(), SIZE), SIZE)),
                    10,
                    Pen.fill(Role.GOOD.tint()).outlined(Role.GOOD, 1));
        } else if (alignment instanceof Alignment.Inconsistent inconsistent) {
            reduced.washRow(inconsistent.row(), Role.BAD);
        }
        return captioned(
                Figures.row(18, reduced.figure(), Figures.text("⇒", Lettering.BODY.sized(22)), verdict),
                alignment.conclusion());
    }

    /** Sets the key in the margin that an augmented matrix keeps below itself. */
    private static Figure keyed(Figure step) {
        Sketch pivot = new Sketch();
        pivot.box(0, 0, 13, 13, 5, Pen.line(Role.CAUTION, 2));
        Sketch changed = new Sketch();
        changed.box(0, 0, 26, 13, 3, Pen.fill(Role.ACCENT.blend(Role.PAPER, 0.78)));
        Figure key = Figures.row(
                18,
                Figures.row(6, pivot.figure(), Figures.text("pivot", Lettering.NOTE)),
                Figures.row(6, changed.figure(), Figures.text("changed row", Lettering.NOTE)));
        return Figures.column(-key.height(), Anchor.MIDDLE, step, key);
    }

    private Typeset augmented(Elimination elimination, int steps, boolean headed) {
        return augmented(
                elimination.unknowns(),
                steps == 0
                        ? elimination.start()
                        : elimination.steps().get(steps - 1).after(),
                elimination.steps().stream().limit(steps).map(Elimination.Step::operation),
                headed);
    }

    private Typeset augmented(Practice practice, int moves, boolean headed) {
        return augmented(
                practice.unknowns(),
                practice.after(moves),
                practice.moves().stream().limit(moves).flatMap(move -> move.operations().stream()),
                headed);
    }

    private Typeset augmented(int unknowns, Matrix matrix, Stream<RowOperation> done, boolean headed) {
        Typeset typeset = new Typeset(Typeset.texts(matrix), SIZE);
        typeset.augment(unknowns, headed ? "Fᵀ" : "", headed ? "Lᵀ" : "");
        equations.after(done).link(typeset);
        return typeset;
    }

    private static Figure captioned(Figure picture, String sentence) {
        // Every frame takes the same room, so that the matrix stays put from step to step.
        Figure text = sentence(sentence);
        Sketch sketch = new Sketch();
        sketch.place(-picture.width() / 2, 0, picture);
        sketch.place(-text.width() / 2, picture.height() + 8, text);
        sketch.reserve(-TEXT_WIDTH / 2, picture.height(), TEXT_WIDTH, 75);
        return sketch.figure();
    }

    private static Figure sentence(String text) {
        return Figures.paragraph(text, Lettering.BODY.sized(15), TEXT_WIDTH);
    }

    private static Optional<Elimination> elimination(Alignment alignment) {
        if (alignment instanceof Alignment.Aligned aligned) {
            return Optional.of(aligned.elimination());
        }
        return alignment instanceof Alignment.Inconsistent inconsistent
                ? Optional.of(inconsistent.elimination())
                : Optional.empty();
    }
}
