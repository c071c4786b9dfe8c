package ropewalk.viz.algebra;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.math3.fraction.BigFraction;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.picture.Accesses;
import ropewalk.picture.ArrayPicture;
import ropewalk.picture.NestPicture;

/**
 * The elements that a reference reads, each with the place T·a + t to which an alignment takes it.
 *
 * @param iterators the names of the aligned axes; none while there is no T to apply
 * @param remark a sentence for a picture in which nothing moves
 */
public record Realignment(String array, List<String> iterators, List<Move> moves, String remark) {
    /** {@code contested} marks an element that would have to lie in two places. */
    public record Move(List<Long> from, List<Double> to, boolean contested) {}

    /** The elements where they lie. */
    public static Realignment none(NestPicture picture, Reference reference, String remark) {
        return still(picture, reference, List.of(), remark);
    }

    public static Realignment of(NestPicture picture, Reference reference, Matrix t) {
        Nest nest = picture.nest();
        List<Long> offset = nest.accessOffset(reference).stream()
                .map(picture.sizes()::valueOf)
                .toList();
        List<Move> moves = new Accesses(picture)
                .footprint(reference).stream()
                        .map(element -> {
                            // T·a + t, where t = −T·f.
                            Matrix place = t.times(Matrix.of(
                                    offset.size(),
                                    1,
                                    (row, column) -> new BigFraction(element.get(row) - offset.get(row))));
                            return new Move(
                                    element,
                                    place.entries().stream()
                                            .map(row -> row.get(0).doubleValue())
                                            .toList(),
                                    false);
                        })
                        .toList();
        return new Realignment(nest.nameOf(reference.array()), nest.iterators().subList(0, nest.depth()), moves, "");
    }

    /** For a reference that has no T: an element that is read for two different results, if these sizes have one. */
    public static Realignment impossible(NestPicture picture, Reference reference) {
        Accesses accesses = new Accesses(picture);
        ArrayPicture array = new ArrayPicture(picture, reference.array(), reference.shape());
        for (List<Long> element : accesses.footprint(reference)) {
            List<String> readers = accesses.ofElement(array, element).stream()
                    .filter(access -> reference.equals(access.reference()))
                    .map(access -> access.iteration().stream()
                            .limit(picture.nest().depth())
                            .map(String::valueOf)
                            .collect(Collectors.joining(",", "(", ")")))
                    .distinct()
                    .toList();
            if (readers.size() > 1) {
                return still(
                        picture,
                        reference,
                        element,
                        "The ringed element is read for " + readers.get(0) + " and for " + readers.get(1)
                                + ". No layout can put it at both.");
            }
        }
        return none(picture, reference, "No layout puts each element where it is read.");
    }

    private static Realignment still(NestPicture picture, Reference reference, List<Long> contested, String remark) {
        return new Realignment(
                picture.nest().nameOf(reference.array()),
                List.of(),
                new Accesses(picture)
                        .footprint(reference).stream()
                                .map(element -> new Move(
                                        element,
                                        element.stream().map(Long::doubleValue).toList(),
                                        element.equals(contested)))
                                .toList(),
                remark);
    }
}
