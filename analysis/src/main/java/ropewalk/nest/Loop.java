package ropewalk.nest;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.source.Span;

/**
 * One loop of a nest, which is one column of F, L and C.
 *
 * @param extent null when the bounds are not affine
 * @param around the indices in the nest of the loops around this one, outermost first
 * @param operations a count of the operations in the body, those of inner foralls aside
 * @param whyLocal why the loop cannot be spread over ranks, or null when it can
 */
public record Loop(
        String iterator,
        @Nullable Extent extent,
        List<Integer> around,
        long operations,
        @Nullable String whyLocal,
        Span span) {

    Loop keptLocal(@Nullable String why) {
        return new Loop(iterator, extent, around, operations, why, span);
    }

    public List<Constraint> bounds() {
        return Optional.ofNullable(extent)
                .map(known -> known.holds(Affine.variable(iterator)))
                .orElse(List.of());
    }
}
