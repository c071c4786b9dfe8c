package ropewalk.choice;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;

/**
 * What the user has fixed for one nest. The planner chooses whatever is null or absent.
 *
 * @param matrix C; all zeros keeps the nest sequential
 * @param offset γ
 * @param arrays by {@link ropewalk.nest.Nest#nameOf name}
 */
public record Pins(
        @Nullable Matrix matrix,
        @Nullable List<Long> offset,
        @Nullable Mapping mapping,
        @Nullable Grid grid,
        Map<String, ArrayPins> arrays) {

    public static final Pins NONE = new Pins(null, null, null, null, Map.of());

    public Pins withMatrix(@Nullable Matrix c) {
        return new Pins(c, offset, mapping, grid, arrays);
    }

    public Pins withOffset(@Nullable List<Long> gamma) {
        return new Pins(matrix, gamma, mapping, grid, arrays);
    }

    public Pins withMapping(@Nullable Mapping other) {
        return new Pins(matrix, offset, other, grid, arrays);
    }

    public Pins withGrid(@Nullable Grid other) {
        return new Pins(matrix, offset, mapping, other, arrays);
    }

    public ArrayPins array(String name) {
        return arrays.getOrDefault(name, ArrayPins.NONE);
    }

    public Pins withArray(String name, ArrayPins pins) {
        SortedMap<String, ArrayPins> changed = new TreeMap<>(arrays);
        changed.put(name, pins);
        changed.values().removeAll(Set.of(ArrayPins.NONE));
        return new Pins(matrix, offset, mapping, grid, changed);
    }

    /** These pins, with those of {@code weaker} wherever these say nothing. */
    Pins over(Pins weaker) {
        SortedMap<String, ArrayPins> both = new TreeMap<>(weaker.arrays);
        both.putAll(arrays);
        return new Pins(
                either(matrix, weaker.matrix),
                either(offset, weaker.offset),
                either(mapping, weaker.mapping),
                either(grid, weaker.grid),
                both);
    }

    private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
        return Optional.ofNullable(first).orElse(second);
    }
}
