package ropewalk.mapping;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.linear.Matrix;
import ropewalk.nest.Extent;
import ropewalk.nest.Nest;
import ropewalk.nest.Shape;
import ropewalk.sets.Affine;

/**
 * Who runs the iterations of a distributed nest: iteration i is on virtual processor C·i + γ.
 *
 * @param offset γ
 */
public record Decomposition(Matrix matrix, List<Long> offset, Template template) {
    public List<Coordinate> runnerOf(Nest nest) {
        return runnerOf(nest, matrix, offset);
    }

    private static List<Coordinate> runnerOf(Nest nest, Matrix matrix, List<Long> offset) {
        List<Affine> rows = nest.times(matrix);
        return IntStream.range(0, rows.size())
                .mapToObj(row -> new Coordinate(rows.get(row).plus(offset.get(row)), 1))
                .toList();
    }

    /** The virtual processors that have iterations of the nest. */
    public static List<Reach> reachOf(Nest nest, Matrix matrix, List<Long> offset) {
        List<String> spine = nest.iterators().subList(0, nest.depth());
        return runnerOf(nest, matrix, offset).stream()
                .map(runner -> new Reach(Extent.of(runner.numerator(), spine, nest.extents()), 1))
                .toList();
    }

    public List<Reach> reachOf(Nest nest) {
        return reachOf(nest, matrix, offset);
    }

    /** How many leading loops the mapping constrains; those after them run in full. */
    public int levels() {
        int levels = matrix.columns();
        while (matrix.isZeroColumn(levels - 1)) {
            levels--;
        }
        return levels;
    }

    /** The layout under which each element of a result is owned where it is computed. */
    public Layout layoutOfResult(Nest nest, Shape shape, boolean settled) {
        Matrix owner = matrix.slice(0, nest.depth()).slice(0, shape.rank());
        return new Layout(owner, offset.stream().map(Affine::of).toList(), template, settled);
    }
}
