package ropewalk.practice;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import ropewalk.linear.Elimination;
import ropewalk.linear.GaussJordan;
import ropewalk.linear.Matrix;
import ropewalk.linear.RowOperation;

/**
 * A student's search for T with T·F = L. Any valid row operations, in any order, and any member of a family are right.
 *
 * @param access F
 * @param written L
 * @param moves what the student has done to [Fᵀ | Lᵀ]
 * @param answer the student's T, once it is right
 */
public record Practice(
        Matrix access, Matrix written, List<Move> moves, Verdict verdict, String reply, Optional<Matrix> answer) {
    /** The operations of one entry, and the augmented matrix after them. */
    public record Move(List<RowOperation> operations, Matrix after) {}

    /** What became of the last entry. */
    public enum Verdict {
        OPEN,
        WRONG,
        SOLVED
    }

    public static Practice of(Matrix access, Matrix written) {
        return new Practice(
                access,
                written,
                List.of(),
                Verdict.OPEN,
                "Enter a row operation, such as " + TypedOperation.EXAMPLES
                        + ". When you can read T off, enter it row by row, as in 1 0; 0 1.",
                Optional.empty());
    }

    /** The augmented matrix after the first {@code count} moves. */
    public Matrix after(int count) {
        return count == 0
                ? access.transpose().beside(written.transpose())
                : moves.get(count - 1).after();
    }

    public Matrix current() {
        return after(moves.size());
    }

    /** The column before which the bar stands. */
    public int unknowns() {
        return access.rows();
    }

    /** Takes a row operation, or T. */
    public Practice enter(String text) {
        try {
            return text.matches("(?is).*r\\s*\\d.*")
                    ? operate(TypedOperation.parse(text, current().rows()))
                    : check(Matrix.parse(text.replaceFirst("^\\s*T\\s*=", "")));
        } catch (IllegalArgumentException e) {
            String cause = String.valueOf(e.getMessage());
            return replying(
                    Verdict.WRONG,
                    cause.endsWith(".") ? cause : "That is neither a row operation nor a matrix: " + cause + ".");
        }
    }

    /** Takes the answer that no T exists. */
    public Practice deny() {
        Elimination rest = rest(current());
        if (rest.failingRow().isEmpty()) {
            return replying(
                    Verdict.WRONG,
                    "There is a T. Only a row that reads 0 = α, with α not zero, would rule it out, and none will.");
        }
        OptionalInt row = contradiction(current());
        return replying(
                Verdict.SOLVED,
                "Right: "
                        + (row.isPresent()
                                ? "row " + (row.getAsInt() + 1) + " reads"
                                : "reducing leads to a row that reads")
                        + " 0 = α. Iterations that write different elements read the same one.");
    }

    public Practice hint() {
        return replying(Verdict.OPEN, ending(current()).orElseGet(() -> {
            Elimination.Step next = rest(current()).steps().get(0);
            return next.explanation() + " That is " + next.operation().notation() + ".";
        }));
    }

    public Practice undo() {
        return moves.isEmpty()
                ? of(access, written)
                : new Practice(
                        access,
                        written,
                        moves.subList(0, moves.size() - 1),
                        Verdict.OPEN,
                        "The last operation is undone.",
                        Optional.empty());
    }

    private Practice operate(List<RowOperation> operations) {
        Matrix after = current();
        for (RowOperation operation : operations) {
            after = operation.applyTo(after);
        }
        List<Move> more = new ArrayList<>(moves);
        more.add(new Move(operations, after));
        return new Practice(
                access,
                written,
                List.copyOf(more),
                Verdict.OPEN,
                ending(after).orElse(progress(operations.get(0), after)),
                Optional.empty());
    }

    private String progress(RowOperation first, Matrix after) {
        if (stepsFrom(after) < stepsFrom(current())) {
            return "Good. Go on until the left half is reduced.";
        }
        boolean signSlip = first instanceof RowOperation.Add add
                && stepsFrom(new RowOperation.Add(
                                        add.row(), add.source(), add.factor().negate())
                                .applyTo(current()))
                        < stepsFrom(current());
        return signSlip
                ? "That is allowed, but it clears nothing. Check the sign: you can undo it."
                : "That is allowed, but the goal is no nearer: a pivot of 1 in each column of the left half, with zeros above and below.";
    }

    /** What to do with a matrix that needs no more operations. */
    private Optional<String> ending(Matrix augmented) {
        OptionalInt row = contradiction(augmented);
        if (row.isPresent()) {
            return Optional.of("Row " + (row.getAsInt() + 1)
                    + " has only zeros on the left, but not on the right. What does that say about T?");
        }
        Elimination rest = rest(augmented);
        return Optional.of("The left half is reduced, so the right half gives Tᵀ. Transpose it, and enter T."
                        + (rest.rank() < unknowns()
                                ? " A column of the left half with no pivot is a column of T that is free: take zeros."
                                : ""))
                .filter(advice -> rest.steps().isEmpty());
    }

    private Practice check(Matrix t) {
        if (solves(t)) {
            Matrix family = rest(current()).nullSpace();
            return new Practice(
                    access,
                    written,
                    moves,
                    Verdict.SOLVED,
                    "Right: T·F = L."
                            + (family.rows() == 0
                                    ? " It is the only such T."
                                    : " It is one of a family: multiples of " + family + " may be added to its rows."),
                    Optional.of(t));
        }
        if (solves(t.transpose())) {
            return replying(
                    Verdict.WRONG,
                    "Nearly: that is Tᵀ, as it stands in the right half. Its columns are the rows of T.");
        }
        if (!fits(t)) {
            return replying(
                    Verdict.WRONG,
                    "T must be " + written.rows() + "×" + access.rows()
                            + ", with a row for each row of L and a column for each subscript. Yours is " + t.rows()
                            + "×" + t.columns() + ".");
        }
        Matrix product = t.times(access);
        int row = IntStream.range(0, t.rows())
                .filter(one -> !product.row(one).equals(written.row(one)))
                .findFirst()
                .orElseThrow();
        return replying(
                Verdict.WRONG,
                (t.equals(access) ? "That is F itself, and T must undo F. " : "") + "Row " + (row + 1)
                        + " of your T times F is " + product.row(row) + ", but row " + (row + 1) + " of L is "
                        + written.row(row) + ".");
    }

    private boolean fits(Matrix t) {
        return t.rows() == written.rows() && t.columns() == access.rows();
    }

    private boolean solves(Matrix t) {
        return fits(t) && t.times(access).equals(written);
    }

    private OptionalInt contradiction(Matrix augmented) {
        return IntStream.range(0, augmented.rows())
                .filter(row -> augmented.row(row).slice(0, unknowns()).isZero()
                        && !augmented.row(row).isZero())
                .findFirst();
    }

    private int stepsFrom(Matrix augmented) {
        return rest(augmented).steps().size();
    }

    private Elimination rest(Matrix augmented) {
        return GaussJordan.reduce(augmented.slice(0, unknowns()), augmented.slice(unknowns(), augmented.columns()));
    }

    private Practice replying(Verdict outcome, String words) {
        return new Practice(access, written, moves, outcome, words, Optional.empty());
    }
}
