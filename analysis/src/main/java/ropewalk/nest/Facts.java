package ropewalk.nest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;

/** What is known at one point of the code that all ranks run: affine values of integers, and bounds of arrays. */
final class Facts {
    private final Symbols symbols;
    private final Map<Variable, Affine> values;
    private final Map<Variable, List<Extent>> extents;

    Facts(Symbols symbols) {
        this(symbols, Map.of(), Map.of());
    }

    private Facts(Symbols symbols, Map<Variable, Affine> values, Map<Variable, List<Extent>> extents) {
        this.symbols = symbols;
        this.values = new HashMap<>(values);
        this.extents = new HashMap<>(extents);
    }

    Facts copy() {
        return new Facts(symbols, values, extents);
    }

    Symbols symbols() {
        return symbols;
    }

    Affine valueOf(Variable variable) {
        Affine known = values.get(variable);
        return known != null ? known : symbols.of(new Symbol.Value(variable));
    }

    /** The extents of the leading dimensions that are the same in every row, or follow the row's index. At least one. */
    List<Extent> exactExtents(Variable array) {
        List<Extent> known = extents.get(array);
        return known != null ? known : List.of(box(array, 0));
    }

    Shape shapeOf(Variable array) {
        return completed(array, exactExtents(array));
    }

    /** The shape that has the box of the array in the dimensions after the exact ones. */
    Shape completed(Variable array, List<Extent> exact) {
        List<Extent> all = new ArrayList<>(exact);
        while (all.size() < Shape.rankOf(array.type())) {
            all.add(box(array, all.size()));
        }
        return new Shape(all, all.size() == exact.size());
    }

    Extent box(Variable array, int dimension) {
        return new Extent(
                symbols.of(new Symbol.Bound(array, dimension, false)),
                symbols.of(new Symbol.Bound(array, dimension, true)));
    }

    void learn(Variable variable, Affine value) {
        values.put(variable, value);
    }

    void learn(Variable array, List<Extent> exact) {
        if (exact.stream().noneMatch(extent -> dependsOn(extent, Set.of(array)))) {
            extents.put(array, exact);
        }
    }

    /** Forgets what is stated in terms of variables that are about to change. */
    void forgetUsesOf(Set<Variable> changing) {
        values.values().removeIf(value -> symbols.dependsOn(value, changing::contains));
        extents.values().removeIf(known -> known.stream().anyMatch(extent -> dependsOn(extent, changing)));
    }

    void forget(Variable array) {
        extents.remove(array);
    }

    /** Keeps only what holds in {@code other} too, and says whether anything was lost. */
    boolean meet(Facts other) {
        boolean lostValues = values.entrySet().retainAll(other.values.entrySet());
        boolean lostExtents = extents.entrySet().retainAll(other.extents.entrySet());
        return lostValues || lostExtents;
    }

    private boolean dependsOn(Extent extent, Set<Variable> variables) {
        return symbols.dependsOn(extent.low(), variables::contains)
                || symbols.dependsOn(extent.high(), variables::contains);
    }
}
