package ropewalk.plan;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import ropewalk.nest.Extent;
import ropewalk.nest.Nest;
import ropewalk.nest.Piece;
import ropewalk.nest.Reference;
import ropewalk.nest.Subscript;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;

/**
 * The rows, by first subscript, that one outer iteration of a nest reads of some arrays.
 *
 * @param reach it reads those this close to its own index
 * @param fixed and these, which are the same for every iteration, as a pivot's row or the far end of a wrap-around is
 */
public record RowsRead(int reach, List<Affine> fixed) {
    private static final int LONGEST_REACH = 4;
    private static final int MOST_FIXED = 16;

    /** Empty if the references read more than that. */
    static Optional<RowsRead> by(Nest nest, List<Reference> references) {
        return of(references, nest);
    }

    /** The same for a statement outside the nests. */
    static Optional<RowsRead> by(List<Reference> references) {
        return of(references, null);
    }

    private static Optional<RowsRead> of(List<Reference> references, @Nullable Nest nest) {
        int reach = 0;
        Set<Affine> fixed = new LinkedHashSet<>();
        List<String> iterators = nest == null ? List.of() : nest.iterators();
        for (Reference reference : references) {
            if (!(reference.subscripts().get(0) instanceof Subscript.Traced traced)) {
                return Optional.empty();
            }
            for (Piece piece : traced.pieces()) {
                Affine row = piece.value();
                if (nest == null || Collections.disjoint(row.variables(), iterators)) {
                    fixed.add(row);
                    continue;
                }
                Affine distance = row.minus(Affine.variable(iterators.get(0)));
                if (distance.isConstant() && Math.abs(distance.constant()) <= LONGEST_REACH) {
                    reach = Math.max(reach, (int) Math.abs(distance.constant()));
                    continue;
                }
                Optional<List<Affine>> few = atAnEnd(nest, piece);
                if (few.isEmpty()) {
                    return Optional.empty();
                }
                fixed.addAll(few.get());
            }
        }
        return fixed.size() > MOST_FIXED ? Optional.empty() : Optional.of(new RowsRead(reach, List.copyOf(fixed)));
    }

    /** The values of a piece that holds only for the first few outer iterations, or for the last few. */
    private static Optional<List<Affine>> atAnEnd(Nest nest, Piece piece) {
        List<String> iterators = nest.iterators();
        if (!Collections.disjoint(piece.value().variables(), iterators.subList(1, iterators.size()))) {
            return Optional.empty();
        }
        Affine index = Affine.variable(iterators.get(0));
        Extent extent = nest.extents().get(0);
        IntegerSet holds =
                IntegerSet.of(iterators, List.of(), piece.conditions()).intersect(nest.bounds(1));
        for (int count = 0; count <= LONGEST_REACH; count++) {
            for (int inwards : List.of(1, -1)) {
                Affine end = inwards > 0 ? extent.low() : extent.high();
                Constraint beyond = Constraint.atLeast(index.minus(end).times(inwards), Affine.of(count));
                if (holds.intersect(List.of(beyond)).isEmpty()) {
                    return Optional.of(LongStream.range(0, count)
                            .mapToObj(k -> piece.value().substitute(Map.of(iterators.get(0), end.plus(k * inwards))))
                            .toList());
                }
            }
        }
        return Optional.empty();
    }
}
