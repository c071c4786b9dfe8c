package ropewalk.mapping;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The number of ranks along each dimension. Ranks are numbered row by row. */
public record Grid(List<Integer> extents) {
    /** The squarest grid, longer sides first. */
    public static Grid balanced(int ranks, int dimensions) {
        List<Integer> extents = new ArrayList<>();
        int left = ranks;
        for (int remaining = dimensions; remaining > 0; remaining--) {
            int side = 1;
            while (left % side != 0 || !reaches(side, remaining, left)) {
                side++;
            }
            extents.add(side);
            left /= side;
        }
        return new Grid(extents);
    }

    static Grid fitting(@Nullable Grid wished, int ranks, int dimensions) {
        return wished != null && wished.size() == ranks && wished.dimensions() == dimensions
                ? wished
                : balanced(ranks, dimensions);
    }

    private static boolean reaches(int side, int power, int product) {
        long volume = 1;
        for (int k = 0; k < power && volume < product; k++) {
            volume *= side;
        }
        return volume >= product;
    }

    /** Reads {@code 2x3}. */
    public static Grid parse(String text) {
        if (!text.strip().matches("[1-9][0-9]{0,3}( ?[xX×] ?[1-9][0-9]{0,3}){0,3}")) {
            throw new IllegalArgumentException("'" + text + "' is not a grid such as 2x3");
        }
        return new Grid(Arrays.stream(text.strip().split(" ?[xX×] ?"))
                .map(Integer::valueOf)
                .toList());
    }

    public int dimensions() {
        return extents.size();
    }

    public long size() {
        return extents.stream().mapToLong(Integer::longValue).reduce(1, Math::multiplyExact);
    }

    public int coordinate(int rank, int dimension) {
        int rest = rank;
        for (int k = dimensions() - 1; k > dimension; k--) {
            rest /= extents.get(k);
        }
        return rest % extents.get(dimension);
    }

    @Override
    public String toString() {
        return extents.stream().map(String::valueOf).collect(Collectors.joining("x"));
    }
}
