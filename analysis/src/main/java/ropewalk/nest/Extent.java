package ropewalk.nest;

import java.util.List;
import java.util.Map;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;

/** The integers from {@code low} to {@code high}; none when high is the smaller. */
public record Extent(Affine low, Affine high) {
    public List<Constraint> holds(Affine value) {
        return List.of(Constraint.atLeast(value, low), Constraint.atMost(value, high));
    }

    public boolean mentions(List<String> names) {
        return names.stream().anyMatch(name -> low.coefficient(name) != 0 || high.coefficient(name) != 0);
    }

    Extent substitute(Map<String, Affine> values) {
        return new Extent(low.substitute(values), high.substitute(values));
    }

    /**
     * An extent in the sizes alone that holds every value of a form, where each name runs over its extent and may
     * appear in the extents after it. It is the least one when no inner extent is ever empty.
     */
    public static Extent of(Affine form, List<String> names, List<Extent> extents) {
        Affine low = form;
        Affine high = form;
        for (int k = names.size() - 1; k >= 0; k--) {
            String name = names.get(k);
            Extent extent = extents.get(k);
            low = low.substitute(Map.of(name, low.coefficient(name) > 0 ? extent.low : extent.high));
            high = high.substitute(Map.of(name, high.coefficient(name) > 0 ? extent.high : extent.low));
        }
        return new Extent(low, high);
    }

    @Override
    public String toString() {
        return low + ".." + high;
    }
}
