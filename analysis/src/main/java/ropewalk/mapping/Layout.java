package ropewalk.mapping;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import ropewalk.linear.Matrix;
import ropewalk.linear.Offset;
import ropewalk.nest.Extent;
import ropewalk.nest.Shape;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;

/**
 * Who owns the elements of a distributed array: element a is on virtual processor D·a + δ, rounded down.
 *
 * @param offset δ, each entry times the denominator of its row of D
 * @param settled whether the template's range is certain wherever the array is used; an array that a loop carries may
 *     have been cut with the sizes of an earlier iteration, and then only the running program knows where
 */
public record Layout(Matrix matrix, List<Affine> offset, Template template, boolean settled) {
    /** δ itself. */
    public List<Offset> delta() {
        return IntStream.range(0, matrix.rows())
                .mapToObj(row -> new Offset(offset.get(row), matrix.denominator(row)))
                .toList();
    }

    public List<Coordinate> ownerOf(List<Affine> element) {
        return IntStream.range(0, matrix.rows())
                .mapToObj(row -> new Coordinate(
                        Offset.dot(matrix.numerators(row), element).plus(offset.get(row)), matrix.denominator(row)))
                .toList();
    }

    /** The elements, within the shape or not, that the rank with this share owns. */
    public IntegerSet ownedBy(Share owner, Shape shape) {
        return IntegerSet.of(shape.indices(), owner.rounds("owning"), owner.holds(ownerOf(shape.element()), "owning"));
    }

    /** The virtual processors that hold an array of this shape. */
    public List<Reach> reachOf(Shape shape) {
        return ownerOf(shape.element()).stream()
                .map(owner ->
                        new Reach(Extent.of(owner.numerator(), shape.indices(), shape.extents()), owner.divisor()))
                .toList();
    }

    /** This layout on a template that just holds an array of this shape. */
    public Layout fittedTo(Shape shape, boolean certain) {
        return new Layout(matrix, offset, template.over(reachOf(shape)), certain);
    }

    /** Whether an array with the other layout may be treated as having this one. */
    public boolean admits(Layout other) {
        return matrix.equals(other.matrix)
                && offset.equals(other.offset)
                && template.mapping().equals(other.template.mapping())
                && Objects.equals(template.grid(), other.template.grid())
                && (!settled || (other.settled && template.equals(other.template)));
    }
}
