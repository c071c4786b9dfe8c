package ropewalk.sets;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the integer points of a polytope in time that does not depend on its size (Barvinok, 1994). By Brion's
 * theorem its generating function is the sum of those of the cones at its vertices. Each cone's dual is split into a
 * signed sum of unimodular cones, whose generating functions are single fractions.
 */
final class Barvinok {
    /** The vertex is an integer corner plus an offset within the unit cube. */
    private final long[] corner;

    private final RationalRow offset;
    private final ConeSum sum;
    private final Budget budget;

    private Barvinok(Tableau vertex, ConeSum sum, Budget budget) {
        this.corner = vertex.floor();
        RationalRow fractions = RationalRow.of(new long[corner.length], 1);
        for (int column = 1; column < corner.length; column++) {
            RationalRow variable = vertex.variable(column);
            long remainder = Math.floorMod(variable.numerators[0], variable.denominator);
            if (remainder != 0) {
                fractions = fractions.plus(
                        remainder, RationalRow.of(Rows.unit(corner.length, column), variable.denominator));
            }
        }
        this.offset = fractions;
        this.sum = sum;
        this.budget = budget;
    }

    /** Takes inequalities only, and any of their vertices. Null if the polyhedron is unbounded. */
    static @Nullable BigInteger count(Polyhedron polyhedron, Tableau start, Budget budget) {
        List<Tableau> vertices = Vertices.from(start, budget);
        if (vertices == null) {
            return null;
        }
        ConeSum sum = new ConeSum(polyhedron.width - 1);
        for (Tableau vertex : vertices) {
            long[][] normals = new long[polyhedron.width - 1][];
            RationalRow[] inverse = new RationalRow[polyhedron.width - 1];
            for (int column = 1; column < polyhedron.width; column++) {
                normals[column - 1] = withoutConstant(polyhedron.inequalities.get(vertex.tight[column]));
                RationalRow variable = vertex.variable(column);
                inverse[column - 1] = RationalRow.of(withoutConstant(variable.numerators), variable.denominator);
            }
            new Barvinok(vertex, sum, budget).decompose(normals, inverse, 1);
        }
        return sum.count(boundingBits(vertices, polyhedron.width), budget);
    }

    private static long[] withoutConstant(long[] row) {
        return Rows.plus(row, -row[0]);
    }

    /** The number of points in the bounding box is below two to this power. */
    private static int boundingBits(List<Tableau> vertices, int width) {
        int bits = 0;
        for (int column = 1; column < width; column++) {
            long low = Long.MAX_VALUE;
            long high = Long.MIN_VALUE;
            for (Tableau vertex : vertices) {
                long value = Math.floorDiv(vertex.variable(column).numerators[0], vertex.variable(column).denominator);
                low = Math.min(low, value);
                high = Math.max(high, value);
            }
            bits += Long.SIZE - Long.numberOfLeadingZeros(Checked.add(Checked.add(high, -low), 1));
        }
        return bits;
    }

    /** Takes the normals of a cone and the inverse of their matrix. Both have an unused column 0. */
    private void decompose(long[][] normals, RationalRow[] inverse, int sign) {
        budget.spend(6L * corner.length * corner.length);
        long denominator = 1;
        for (RationalRow row : inverse) {
            denominator = Checked.lcm(denominator, row.denominator);
        }
        long[][] scaled = new long[inverse.length][];
        for (int i = 0; i < inverse.length; i++) {
            scaled[i] = Rows.times(inverse[i].numerators, denominator / inverse[i].denominator);
        }
        if (denominator == 1) {
            sum.add(sign, apex(normals, scaled), scaled);
            return;
        }
        // An integer normal that is a combination of the others with small weights replaces each of them in turn.
        RationalRow weights = RationalRow.of(ShortVector.find(scaled, denominator, budget), denominator);
        long[] normal = new long[corner.length];
        for (int i = 0; i < normals.length; i++) {
            normal = Rows.combine(1, normal, weights.numerators[i + 1], normals[i]);
        }
        normal = Rows.divide(normal, weights.denominator);
        for (int column = 1; column < corner.length; column++) {
            if (weights.numerators[column] != 0) {
                long[][] newNormals = normals.clone();
                newNormals[column - 1] = normal;
                RationalRow[] newInverse = new RationalRow[inverse.length];
                for (int i = 0; i < inverse.length; i++) {
                    newInverse[i] = inverse[i].pivoted(weights, column);
                }
                decompose(newNormals, newInverse, sign * Long.signum(weights.numerators[column]));
            }
        }
    }

    /** The integer point from which the rays of a unimodular cone at the vertex reach all its others. */
    private long[] apex(long[][] normals, long[][] rays) {
        if (offset.denominator == 1) {
            return corner;
        }
        long[] steps = new long[corner.length];
        for (int column = 1; column < corner.length; column++) {
            steps[column] = Checked.ceilDiv(Rows.evaluate(normals[column - 1], offset.numerators), offset.denominator);
        }
        long[] apex = corner.clone();
        for (int column = 1; column < corner.length; column++) {
            apex[column] = Checked.add(corner[column], Rows.evaluate(rays[column - 1], steps));
        }
        return apex;
    }
}
