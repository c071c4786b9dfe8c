package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Limits, in the parameters alone, that enclose one dimension of a set. They need not be tight, least of all where it is empty. */
public record Extent(Scan.Limit lower, Scan.Limit upper) {
    /** Nothing if the dimension is unbounded. The extent of an empty set is 0 to −1. */
    public static Optional<Extent> of(IntegerSet set, int dimension) {
        Budget budget = new Budget();
        int column = 1 + set.parameters().size() + dimension;
        List<Polyhedron> shadows = new ArrayList<>();
        for (Piece piece : set.pieces()) {
            if (!piece.isEmpty(budget)) {
                Polyhedron shadow = piece.lifted();
                for (int other = shadow.width - 1; other > set.parameters().size(); other--) {
                    shadow = other == column ? shadow : LoopNest.project(shadow, other, budget);
                }
                shadow = shadow.moved(Rows.shift(shadow.width, 0, 0), 1 + column);
                Redundancy.remove(shadow, new Polyhedron(shadow.width), budget);
                shadows.add(shadow);
            }
        }
        if (shadows.isEmpty()) {
            return Optional.of(new Extent(constant(0), constant(-1)));
        }
        return limit(shadows, 1, set.parameters(), budget)
                .flatMap(lower -> limit(shadows, -1, set.parameters(), budget).map(upper -> new Extent(lower, upper)));
    }

    private static Scan.Limit constant(long value) {
        return new Scan.Limit(List.of(new Bound(Affine.of(value), 1)), List.of());
    }

    /** The bounds of one shadow on one side, and the shadows on which they hold. */
    private record Cover(List<long[]> rows, List<Polyhedron> shadows) {
        boolean holdsOn(Cover other, Budget budget) {
            return other.shadows.stream()
                    .allMatch(shadow -> rows.stream().allMatch(row -> Omega.implies(shadow, row, budget)));
        }
    }

    private static Optional<Scan.Limit> limit(List<Polyhedron> shadows, int side, List<String> names, Budget budget) {
        int column = shadows.get(0).width - 1;
        List<Cover> covers = new ArrayList<>();
        for (Polyhedron shadow : shadows) {
            List<long[]> rows = shadow.halfSpaces().stream()
                    .filter(row -> row[column] * side > 0)
                    .toList();
            if (rows.isEmpty()) {
                return Optional.empty();
            }
            covers.add(new Cover(rows, new ArrayList<>(List.of(shadow))));
        }
        for (int i = covers.size() - 1; i >= 0; i--) {
            Cover cover = covers.remove(i);
            int place = i;
            covers.stream()
                    .filter(other -> other.holdsOn(cover, budget))
                    .findFirst()
                    .ifPresentOrElse(wider -> wider.shadows.addAll(cover.shadows), () -> covers.add(place, cover));
        }
        List<List<Bound>> alternatives = covers.stream()
                .map(cover -> cover.rows.stream()
                        .map(row -> new Bound(
                                Space.affine(Rows.resize(row, column), names).times(-side), Math.abs(row[column])))
                        .toList())
                .toList();
        return Optional.of(
                alternatives.size() == 1
                        ? new Scan.Limit(alternatives.get(0), List.of())
                        : new Scan.Limit(List.of(), alternatives));
    }
}
