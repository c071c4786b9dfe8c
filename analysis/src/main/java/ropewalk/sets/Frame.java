package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/**
 * A convex set of rational points as its generators, found by Motzkin's double description method. Column 0 of a
 * generator is the denominator of a vertex, and 0 for a direction. A form, whose column 0 is its constant, is
 * non-negative on the set just when it is so on each ray and zero on each line. That is Farkas' lemma, and it turns
 * questions about all points into a few dot products. Callers must not change the arrays.
 */
public final class Frame {
    private static final int MOST_RAYS = 1500;

    /** The mask has a bit for each inequality that the ray meets with equality. */
    private static final class Ray {
        final long[] vector;
        final long tight;

        Ray(long[] vector, long tight) {
            this.vector = vector;
            this.tight = tight;
        }
    }

    private final List<long[]> lines;
    private final List<Ray> rays;
    private final int inequalities;

    private Frame(List<long[]> lines, List<Ray> rays, int inequalities) {
        this.lines = lines;
        this.rays = rays;
        this.inequalities = inequalities;
    }

    /**
     * Frames that between them hold all the points of a set, and perhaps more. Their columns are the constant, the given
     * parameters, which must include the set's, and its dimensions. Any further columns are a piece's existentials.
     */
    public static List<Frame> covering(IntegerSet set, List<String> parameters) {
        List<Frame> frames = new ArrayList<>();
        Budget budget = new Budget();
        for (Piece piece : set.piecesIn(Space.renaming(parameters, set.dimensions()), 0)) {
            Polyhedron polyhedron = piece.lifted();
            Frame frame = universe(polyhedron.width);
            for (long[] row : polyhedron.equalities) {
                frame = frame.andZero(row);
            }
            for (long[] row : polyhedron.inequalities) {
                budget.spend((long) frame.rays.size() * frame.rays.size());
                frame = frame.and(row);
            }
            if (!frame.isEmpty()) {
                frames.add(frame);
            }
        }
        return frames;
    }

    /** Over as many columns as the shorter has. */
    public static long dot(long[] form, long[] generator) {
        long sum = 0;
        for (int j = Math.min(form.length, generator.length) - 1; j >= 0; j--) {
            if (form[j] != 0) {
                sum = Checked.add(sum, Checked.multiply(form[j], generator[j]));
            }
        }
        return sum;
    }

    /** a·first + b·second, divided by the greatest common divisor of its entries. */
    public static long[] direction(long a, long[] first, long b, long[] second) {
        long[] sum = Rows.combine(a, first, b, second);
        long divisor = Checked.gcd(sum[0], Rows.content(sum));
        for (int j = 0; divisor > 1 && j < sum.length; j++) {
            sum[j] /= divisor;
        }
        return sum;
    }

    public List<long[]> lines() {
        return lines;
    }

    /** The vertices and the one-way directions. */
    public List<long[]> rays() {
        List<long[]> vectors = new ArrayList<>(rays.size());
        for (Ray ray : rays) {
            vectors.add(ray.vector);
        }
        return vectors;
    }

    /** The rays and the lines, which between them span the set's affine hull. */
    public List<long[]> generators() {
        List<long[]> all = rays();
        all.addAll(lines);
        return all;
    }

    public boolean isEmpty() {
        for (Ray ray : rays) {
            if (ray.vector[0] > 0) {
                return false;
            }
        }
        return true;
    }

    public boolean isNonNegative(long[] form) {
        for (Ray ray : rays) {
            if (dot(form, ray.vector) < 0) {
                return false;
            }
        }
        return crossing(form) < 0;
    }

    public boolean isZero(long[] form) {
        for (Ray ray : rays) {
            if (dot(form, ray.vector) != 0) {
                return false;
            }
        }
        return crossing(form) < 0;
    }

    /** The part where a form is at least zero. Inequalities past the 63rd are ignored, which only adds points. */
    public Frame and(long[] form) {
        return inequalities == Long.SIZE - 1 ? this : cut(form, 1L << inequalities);
    }

    public Frame andZero(long[] form) {
        return cut(form, 0);
    }

    private static Frame universe(int width) {
        List<long[]> lines = new ArrayList<>();
        for (int column = 1; column < width; column++) {
            lines.add(Rows.unit(width, column));
        }
        return new Frame(lines, List.of(new Ray(Rows.unit(width, 0), 0)), 1);
    }

    /** The index of a line along which the form changes, or −1. */
    private int crossing(long[] form) {
        int index = lines.size() - 1;
        while (index >= 0 && dot(form, lines.get(index)) == 0) {
            index--;
        }
        return index;
    }

    /** The bit is the new inequality's, or 0 for an equality. */
    private Frame cut(long[] form, long bit) {
        int crossing = crossing(form);
        if (crossing >= 0) {
            return cutLine(crossing, form, bit);
        }
        long[] values = new long[rays.size()];
        List<Ray> kept = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            Ray ray = rays.get(i);
            values[i] = dot(form, ray.vector);
            if (values[i] == 0) {
                kept.add(new Ray(ray.vector, ray.tight | bit));
            } else if (values[i] > 0 && bit != 0) {
                kept.add(ray);
            }
        }
        for (int out = 0; out < values.length; out++) {
            for (int in = 0; values[out] < 0 && in < values.length; in++) {
                long common = rays.get(in).tight & rays.get(out).tight;
                if (values[in] > 0 && onlyTwoMeet(common)) {
                    long[] between = direction(values[in], rays.get(out).vector, -values[out], rays.get(in).vector);
                    kept.add(new Ray(between, common | bit));
                }
            }
            if (kept.size() > MOST_RAYS) {
                throw new BudgetExceeded("a polyhedron has more than " + MOST_RAYS + " corners");
            }
        }
        return new Frame(lines, kept, inequalities + Long.bitCount(bit));
    }

    /** Two rays are neighbours when no third meets all the inequalities that both do. */
    private boolean onlyTwoMeet(long common) {
        int count = 0;
        for (Ray ray : rays) {
            if ((ray.tight & common) == common && ++count > 2) {
                return false;
            }
        }
        return true;
    }

    private Frame cutLine(int index, long[] form, long bit) {
        long[] inward = dot(form, lines.get(index)) > 0 ? lines.get(index) : Rows.negate(lines.get(index));
        List<long[]> newLines = new ArrayList<>(lines);
        newLines.remove(index);
        newLines.replaceAll(line -> slide(line, inward, form));
        List<Ray> newRays = new ArrayList<>();
        for (Ray ray : rays) {
            newRays.add(new Ray(slide(ray.vector, inward, form), ray.tight | bit));
        }
        if (bit != 0) {
            newRays.add(new Ray(inward, bit - 1));
        }
        return new Frame(newLines, newRays, inequalities + Long.bitCount(bit));
    }

    /** Moves a generator along a line until the form is zero. */
    private static long[] slide(long[] generator, long[] line, long[] form) {
        long value = dot(form, generator);
        return value == 0 ? generator : direction(dot(form, line), generator, -value, line);
    }
}
