package ropewalk.viz.algebra;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.align.Alignment;
import ropewalk.linear.Elimination;
import ropewalk.linear.Matrix;
import ropewalk.linear.RowOperation;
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

    private AlignmentFigure() {}

    public static int frames(Alignment alignment) {
        return elimination(alignment)
                .map(elimination -> elimination.steps().size() + 2)
                .orElse(1);
    }

    /** One frame, counted from 0. */
    public static Figure of(Alignment alignment, int frame) {
        Optional<Elimination> recorded = elimination(alignment);
        if (recorded.isEmpty()) {
            return sentence(alignment.conclusion());
        }
        Elimination elimination = recorded.get();
        if (frame == 0) {
            return captioned(
                    augmented(elimination.unknowns(), elimination.start(), "Fᵀ", "Lᵀ")
                            .figure(),
                    "We look for T with T·F = L, so that each iteration reads where it writes. Transposed, that is"
                            + " Fᵀ·Tᵀ = Lᵀ: reduce the left half to the identity, and the right half becomes Tᵀ.");
        }
        return frame <= elimination.steps().size() ? step(elimination, frame - 1) : outcome(alignment, elimination);
    }

    private static Figure step(Elimination elimination, int index) {
        Elimination.Step step = elimination.steps().get(index);
        Typeset before = augmented(
                elimination.unknowns(),
                index == 0
                        ? elimination.start()
                        : elimination.steps().get(index - 1).after(),
                "",
                "");
        Typeset after = augmented(elimination.unknowns(), step.after(), "", "");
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

    /** The student's matrix, after the one from which the last operation made it. */
    public static Figure of(Practice practice) {
        int count = practice.moves().size();
        Typeset now =
                augmented(practice.unknowns(), practice.current(), count == 0 ? "Fᵀ" : "", count == 0 ? "Lᵀ" : "");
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
                        augmented(practice.unknowns(), practice.after(count - 1), "", "")
                                .figure(),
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

    private static Figure outcome(Alignment alignment, Elimination elimination) {
        Typeset reduced = augmented(elimination.unknowns(), elimination.reduced(), "", "");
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

    private static Typeset augmented(int unknowns, Matrix matrix, String left, String right) {
        Typeset typeset = new Typeset(Typeset.texts(matrix), SIZE);
        typeset.augment(unknowns, left, right);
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
