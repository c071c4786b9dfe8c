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
