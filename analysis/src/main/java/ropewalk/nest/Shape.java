package ropewalk.nest;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.types.Type;

/**
 * The indices that an array may have: for each dimension an extent in the sizes and the earlier {@link #index}es. It is
 * exact where the bounds were inferred, and otherwise the box around the rows, which may be ragged.
 */
public record Shape(List<Extent> extents, boolean exact) {
    /** The name of an element's index in a dimension. No symbol or iterator has such a name. */
    public static String index(int dimension) {
        return "#" + dimension;
    }

    /** The number of subscripts that lead to a scalar, or 0 for a type that is not arrays all the way down to one. */
    public static int rankOf(Type type) {
        int rank = 0;
        Type inner = type;
        while (inner instanceof Type.ArrayOf array) {
            inner = array.declaredElement();
            rank++;
        }
        return inner instanceof Type.Scalar ? rank : 0;
    }

    /** The scalar at the bottom of a type that has a {@link #rankOf rank}, or is a scalar itself. */
    public static Type.Scalar scalarOf(Type type) {
        return type instanceof Type.ArrayOf array ? scalarOf(array.element()) : (Type.Scalar) type;
    }

    /** The name of the lowest or highest index in a dimension of the array that a run really has. */
    public static String actualBound(int dimension, boolean upper) {
        return (upper ? "high#" : "low#") + dimension;
    }

    /** The names of all of those, two for each dimension. */
    public List<String> actualBounds() {
        return IntStream.range(0, 2 * rank())
                .mapToObj(k -> actualBound(k / 2, k % 2 == 1))
                .toList();
    }

    /** This shape in terms of the actual bounds, but for dimensions whose extents follow the earlier indices. */
    public Shape actual() {
        return new Shape(
                IntStream.range(0, rank())
                        .mapToObj(d -> extents.get(d).mentions(indices())
                                ? extents.get(d)
                                : new Extent(
                                        Affine.variable(actualBound(d, false)), Affine.variable(actualBound(d, true))))
                        .toList(),
                exact);
    }

    public int rank() {
        return extents.size();
    }

    public List<String> indices() {
        return IntStream.range(0, rank()).mapToObj(Shape::index).toList();
    }

    public List<Affine> element() {
        return indices().stream().map(Affine::variable).toList();
    }

    public List<Constraint> constraints() {
        return IntStream.range(0, rank())
                .mapToObj(dimension -> extents.get(dimension).holds(Affine.variable(index(dimension))))
                .flatMap(List::stream)
                .toList();
    }
}
