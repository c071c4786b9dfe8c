package ropewalk.decompose;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.nest.LoopSpace;

/**
 * A matrix C with the D that suits each array best. A C of zeros keeps the nest sequential.
 *
 * @param matrix C, with a column for each loop of the nest
 */
public record Solution(Matrix matrix, List<ArraySolution> arrays, Set<Need> needs) {
    public static Solution of(LoopSpace nest, Matrix matrix) {
        if (matrix.isZero()) {
            return new Solution(matrix, List.of(), Set.of());
        }
        List<ArraySolution> arrays = nest.arrays().stream()
                .map(array -> new ArraySolver(nest, array, matrix).solve())
                .toList();
        Set<Need> needs = EnumSet.noneOf(Need.class);
        arrays.forEach(array -> needs.addAll(array.needs()));
        if (nest.reduces(matrix)) {
            needs.add(Need.REDUCE);
        }
        return new Solution(matrix, arrays, needs);
    }

    public boolean isSequential() {
        return matrix.isZero();
    }

    /** The D of each array by name; that of an aligned copy has the name with a prime after it. */
    public Map<String, Matrix> layouts() {
        Map<String, Matrix> layouts = new LinkedHashMap<>();
        for (ArraySolution array : arrays) {
            layouts.put(array.name(), array.matrix());
            for (int copy = 0; copy < array.copies().size(); copy++) {
                layouts.put(array.name() + "'".repeat(copy + 1), array.copies().get(copy));
            }
        }
        return layouts;
    }

    public Matrix layoutOf(Variable array) {
        return arrays.stream()
                .filter(solved -> solved.array().equals(array))
                .findFirst()
                .orElseThrow()
                .matrix();
    }

    /** Why the nest cannot do with halos alone; empty if it can. */
    public List<String> failures() {
        return arrays.stream().flatMap(array -> array.failures().stream()).toList();
    }
}
