package ropewalk.nest;

import java.util.Comparator;
import java.util.List;
import ropewalk.sets.Affine;

/** One subscript of a reference, as far as it could be traced. */
public sealed interface Subscript {
    /** Affine, in pieces that together cover every iteration. */
    record Traced(List<Piece> pieces) implements Subscript {
        /** The piece that stands for all in F and f: {@code i-1} for {@code mod(i+n-1, n)}, and for {@code max(i-1, 1)}. */
        Affine typical(List<String> iterators) {
            Comparator<Affine> mostIterators = Comparator.comparingLong(form ->
                    -form.variables().stream().filter(iterators::contains).count());
            return pieces.stream()
                    .map(Piece::value)
                    .min(mostIterators.thenComparingInt(form -> form.variables().size()))
                    .orElseThrow();
        }
    }

    /** May be any index. */
    record Unknown(String cause) implements Subscript {}
}
