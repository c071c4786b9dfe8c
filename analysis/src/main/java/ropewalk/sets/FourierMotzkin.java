package ropewalk.sets;

/**
 * Eliminates a variable that is in no equality, by pairing each of its lower bounds with each upper bound. The real
 * shadow holds every point that has an integer point above it; the dark shadow holds only such points (Pugh, 1991).
 */
final class FourierMotzkin {
    private FourierMotzkin() {}

    static Polyhedron realShadow(Polyhedron polyhedron, int column, Budget budget) {
        return shadow(polyhedron, column, false, budget);
    }

    static Polyhedron darkShadow(Polyhedron polyhedron, int column, Budget budget) {
        return shadow(polyhedron, column, true, budget);
    }

    /** How many rows the elimination adds, less those that it removes. */
    static long growth(Polyhedron polyhedron, int column) {
        long lower = 0;
        long upper = 0;
        for (long[] row : polyhedron.inequalities) {
            lower += row[column] > 0 ? 1 : 0;
            upper += row[column] < 0 ? 1 : 0;
        }
        return growth(lower, upper);
    }

    private static long growth(long lower, long upper) {
        return lower * upper - lower - upper;
    }

    /** The variable, from a column on, whose exact elimination adds the fewest rows: 0 if there is none. */
    static int bestExactColumn(Polyhedron polyhedron, int from) {
        long[] lower = new long[polyhedron.width];
        long[] upper = new long[polyhedron.width];
        for (long[] row : polyhedron.inequalities) {
            for (int column = from; column < lower.length; column++) {
                if (row[column] != 0) {
                    (row[column] > 0 ? lower : upper)[column]++;
                }
            }
        }
        int best = 0;
        long least = Long.MAX_VALUE;
        for (int column = polyhedron.width - 1; column >= from; column--) {
            long growth = growth(lower[column], upper[column]);
            if (growth < least && lower[column] + upper[column] > 0 && isExact(polyhedron, column)) {
                best = column;
                least = growth;
            }
        }
        return best;
    }

    /** Whether the two shadows are the same, pair by pair. */
    static boolean isExact(Polyhedron polyhedron, int column) {
        for (long[] lower : polyhedron.inequalities) {
            if (lower[column] > 1) {
                for (long[] upper : polyhedron.inequalities) {
                    if (upper[column] < -1 && !isExact(lower, upper, column)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private static boolean isExact(long[] lower, long[] upper, int column) {
        long[] real = Rows.cancel(lower, upper, column);
        long dark = Checked.add(real[0], -margin(lower[column], -upper[column]));
        long content = Rows.content(real);
        return content == 0
                ? (real[0] >= 0) == (dark >= 0)
                : Math.floorDiv(real[0], content) == Math.floorDiv(dark, content);
    }

    /** The gap that is sure to hold an integer, (a − 1)(b − 1), in the scale of {@link Rows#cancel}. */
    private static long margin(long a, long b) {
        return Checked.ceilDiv(Checked.multiply(a - 1, b - 1), Checked.gcd(a, b));
    }

    private static Polyhedron shadow(Polyhedron polyhedron, int column, boolean dark, Budget budget) {
        // Charged for the square, as the result is compared row against row: this also bounds its memory.
        long rows = polyhedron.size() + growth(polyhedron, column);
        budget.spend(rows + Checked.multiply(rows, rows) / 32);
        Polyhedron shadow = new Polyhedron(polyhedron.width);
        shadow.equalities.addAll(polyhedron.equalities);
        for (long[] row : polyhedron.inequalities) {
            if (row[column] == 0) {
                shadow.inequalities.add(row);
            }
        }
        for (long[] lower : polyhedron.inequalities) {
            if (lower[column] > 0) {
                for (long[] upper : polyhedron.inequalities) {
                    if (upper[column] < 0) {
                        long[] real = Rows.cancel(lower, upper, column);
                        shadow.inequalities.add(dark ? Rows.plus(real, -margin(lower[column], -upper[column])) : real);
                    }
                }
            }
        }
        return shadow;
    }
}
