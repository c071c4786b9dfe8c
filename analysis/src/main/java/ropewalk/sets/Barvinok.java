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
    private final Tableau vertex;
    private final long[] corner;
    private final ConeSum sum;
    private final Budget budget;

    private Barvinok(Tableau vertex, ConeSum sum, Budget budget) {
        this.vertex = vertex;
        this.corner = vertex.floor();
        this.sum = sum;
        this.budget = budget;
    }

    /** Takes inequalities only. Null if the polyhedron is unbounded. */
    static @Nullable BigInteger count(Polyhedron polyhedron, Budget budget) {
        Tableau start = Tableau.of(polyhedron.inequalities, polyhedron.width, budget);
        if (start == null) {
            return BigInteger.ZERO;
        }
        List<Tableau> vertices = Vertices.from(start);
        if (vertices == null) {
            return null;
        }
        ConeSum sum = new ConeSum(polyhedron.width - 1);
        for (Tableau vertex : vertices) {
            long[][] normals = new long[polyhedron.width - 1][];
            long[][] inverse = new long[polyhedron.width - 1][];
            for (int column = 1; column < polyhedron.width; column++) {
                normals[column - 1] = withoutConstant(polyhedron.inequalities.get(vertex.tight[column]));
                inverse[column - 1] = withoutConstant(vertex.variable(column));
            }
            new Barvinok(vertex, sum, budget).decompose(normals, inverse, vertex.denominator(), 1);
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
                long value = Math.floorDiv(vertex.variable(column)[0], vertex.denominator());
                low = Math.min(low, value);
                high = Math.max(high, value);
            }
            bits += Long.SIZE - Long.numberOfLeadingZeros(Checked.add(Checked.add(high, -low), 1));
        }
        return bits;
    }

    /** The inverse of the normals' matrix is {@code inverse / index}. Both have an unused column 0. */
    private void decompose(long[][] normals, long[][] inverse, long index, int sign) {
        budget.spend(4L * normals.length * normals.length);
        if (index == 1) {
            sum.add(sign, apex(normals, inverse), inverse);
            return;
        }
        // An integer normal that is a combination of the others with small weights replaces each of them in turn.
        long[] weights = ShortVector.find(inverse, index, budget);
        long[] normal = new long[weights.length];
        for (int i = 0; i < normals.length; i++) {
            normal = Rows.combine(1, normal, weights[i + 1], normals[i]);
        }
        normal = Rows.divide(normal, index);
        for (int column = 1; column < weights.length; column++) {
            if (weights[column] != 0) {
                long[][] newNormals = normals.clone();
                newNormals[column - 1] = normal;
                long[][] newInverse = new long[inverse.length][];
                for (int i = 0; i < inverse.length; i++) {
                    newInverse[i] = Tableau.pivoted(inverse[i], weights, column, index);
                }
                decompose(newNormals, newInverse, Math.abs(weights[column]), sign * Long.signum(weights[column]));
            }
        }
    }

    /** The integer point from which the rays of a unimodular cone at the vertex reach all its others. */
    private long[] apex(long[][] normals, long[][] rays) {
        if (vertex.denominator() == 1) {
            return corner;
        }
        long[] fraction = new long[corner.length];
        for (int column = 1; column < corner.length; column++) {
            fraction[column] = Math.floorMod(vertex.variable(column)[0], vertex.denominator());
        }
        long[] steps = new long[corner.length];
        for (int column = 1; column < corner.length; column++) {
            steps[column] = Checked.ceilDiv(Rows.evaluate(normals[column - 1], fraction), vertex.denominator());
        }
        long[] apex = corner.clone();
        for (int column = 1; column < corner.length; column++) {
            apex[column] = Checked.add(corner[column], Rows.evaluate(rays[column - 1], steps));
        }
        return apex;
    }
}
