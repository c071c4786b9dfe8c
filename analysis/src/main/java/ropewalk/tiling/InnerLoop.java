package ropewalk.tiling;

import ropewalk.affine.Band;
import ropewalk.affine.Cut;
import ropewalk.affine.Extents;
import ropewalk.affine.Nest;
import ropewalk.affine.Row;
import ropewalk.affine.Statement;
import ropewalk.scop.Scop;

/**
 * A row of a complete band, weighed as the innermost loop of a nest's deepest statements.
 *
 * @param independent whether it carries nothing there, once the statements are distributed or it is split at a pivot
 * @param leaps how many arrays it walks across their rows
 * @param cost of an instance, where one in a long vector loop costs 1
 */
record InnerLoop(Row row, boolean independent, int leaps, double cost) {
    private static final double SCALAR = 3;
    private static final double WAITING = 4;
    private static final double LEAP = 3;

    /** Starting a loop, in instances. */
    private static final double START = 24;

    /** The cheapest, and of equals the innermost in the source. */
    static InnerLoop best(Scop scop, Extents extents, Nest nest, Band band) {
        InnerLoop best =
                of(scop, extents, nest, band, band.rows().get(band.rows().size() - 1));
        for (Row row : band.rows().subList(0, band.rows().size() - 1)) {
            InnerLoop other = of(scop, extents, nest, band, row);
            best = other.cost < 0.9 * best.cost ? other : best;
        }
        return best;
    }

    boolean vectorises() {
        return independent && leaps == 0;
    }

    private static InnerLoop of(Scop scop, Extents extents, Nest nest, Band band, Row row) {
        int leaps = 0;
        double length = 1;
        for (Statement statement : nest.deepest()) {
            long[] direction = band.direction(nest, statement, row);
            leaps += Stride.leaping(scop, statement.members(), Stride.step(statement, direction))
                    .size();
            length = Math.max(length, extents.along(statement, direction));
        }
        Nest line = nest;
        for (Row other : band.rows()) {
            line = other == row ? line : line.inside(other);
        }
        boolean independent = line.components().stream()
                .filter(part -> part.freedom() > 0)
                .allMatch(part -> part.isParallel(row) || Cut.atPivot(part, row).isPresent());
        double base = !independent ? WAITING : leaps == 0 ? 1 : SCALAR;
        return new InnerLoop(
                row, independent, leaps, base + LEAP * leaps / nest.deepest().size() + START / length);
    }
}
