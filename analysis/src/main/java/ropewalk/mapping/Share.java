package ropewalk.mapping;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;

/** The virtual processors of one rank, or of one block of a rank whose bounds are left as parameters. */
public record Share(List<Stretch> stretches) {
    /**
     * The virtual processors along one dimension. A null end is open.
     *
     * @param period the distance at which the stretch repeats, or 0
     */
    public record Stretch(@Nullable Affine first, @Nullable Affine last, long period) {}

    /** A block whose bounds in dimension d are the parameters {@link #bound}(first, d) and {@link #bound}(last, d). */
    public static Share between(String first, String last, int dimensions) {
        return new Share(IntStream.range(0, dimensions)
                .mapToObj(d -> new Stretch(Affine.variable(bound(first, d)), Affine.variable(bound(last, d)), 0))
                .toList());
    }

    public static String bound(String end, int dimension) {
        return end + "#" + dimension;
    }

    /** The existential variables of {@link #holds}: the round of each dimension that repeats. */
    public List<String> rounds(String role) {
        return IntStream.range(0, stretches.size())
                .filter(d -> stretches.get(d).period() != 0)
                .mapToObj(d -> bound(role, d))
                .toList();
    }

    /** Says that a virtual processor is in this share; {@code role} keeps the rounds of two shares apart. */
    public List<Constraint> holds(List<Coordinate> processor, String role) {
        List<Constraint> constraints = new ArrayList<>();
        for (int d = 0; d < processor.size(); d++) {
            Stretch stretch = stretches.get(d);
            Affine shift = Affine.variable(bound(role, d)).times(stretch.period());
            if (stretch.first() != null) {
                constraints.add(processor.get(d).atLeast(stretch.first().plus(shift)));
            }
            if (stretch.last() != null) {
                constraints.add(processor.get(d).atMost(stretch.last().plus(shift)));
            }
        }
        return constraints;
    }
}
