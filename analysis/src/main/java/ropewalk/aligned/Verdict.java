package ropewalk.aligned;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.align.Alignment;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.nest.Piece;
import ropewalk.nest.Reference;
import ropewalk.nest.Shape;
import ropewalk.nest.Subscript;
import ropewalk.sets.Affine;
import ropewalk.source.Prose;
import ropewalk.types.Type;

/** Whether a reference deserves a copy, going by the analysis alone. */
sealed interface Verdict {
    record Leave(String reason) implements Verdict {}

    /** The nest as analysed, the reference's T and t as text, and the type of its elements. */
    record Copy(Nest nest, String transformation, Type.Scalar scalar) implements Verdict {}

    static Verdict on(Nest nest, Reference reference) {
        Alignment alignment = Alignment.of(nest, reference);
        if (alignment instanceof Alignment.NotAffine notAffine) {
            return new Leave(notAffine.cause());
        } else if (nest.depth() == 0) {
            return new Leave("the bounds of its nest are not affine");
        } else if (!(alignment instanceof Alignment.Aligned aligned)) {
            return new Leave("no T exists, as iterations that write different elements read the same one");
        } else if (followsSpine(nest, reference)) {
            boolean exact = !isPiecewise(reference)
                    && nest.accessOffset(reference).stream().limit(nest.depth()).allMatch(Affine.of(0)::equals);
            return new Leave(
                    exact ? "it is already aligned" : "it is only shifted, so a halo serves it better than a copy");
        } else if (isPiecewise(reference)) {
            return new Leave("its subscripts are affine only in pieces, so no one T fits all iterations");
        } else {

            return new Copy(
                    nest,
                    "T = " + aligned.matrix() + ", t = " + Prose.tuple(aligned.offset()),
                    Shape.scalarOf(reference.array().type()));
        }
    }

    /** One verdict for all the calls of a function, whose arguments may give the reference different subscripts. */
    static Verdict ofAll(List<Verdict> verdicts) {
        for (Verdict verdict : verdicts) {
            if (verdict instanceof Copy copy) {
                boolean always = verdicts.stream()
                        .allMatch(other -> other instanceof Copy again
                                && again.transformation().equals(copy.transformation()));
                return always ? copy : new Copy(copy.nest(), copy.transformation() + " in one call", copy.scalar());
            }
        }
        return verdicts.get(0);
    }

    /** Whether F starts with L. Any further subscripts choose within a row, which lies on one rank. */
    private static boolean followsSpine(Nest nest, Reference reference) {
        Matrix access = nest.accessMatrix(reference);
        Matrix written = nest.writeMatrix();
        return access.rows() >= written.rows()
                && IntStream.range(0, written.rows())
                        .allMatch(row -> access.row(row).equals(written.row(row)));
    }

    private static boolean isPiecewise(Reference reference) {
        return reference.subscripts().stream()
                .map(subscript -> subscript instanceof Subscript.Traced traced ? traced.pieces() : List.<Piece>of())
                .anyMatch(pieces -> pieces.stream().map(Piece::value).distinct().count() > 1);
    }
}
