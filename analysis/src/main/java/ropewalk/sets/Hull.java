package ropewalk.sets;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What some patches have in common, where a context holds. */
record Hull<L, S>(List<Patch<L, S>> patches, Polyhedron context, Columns columns, Budget budget) {
    /** A stride, and the inequalities that it enforces. */
    record Steps(Scan.Stride stride, List<long[]> enforced) {}

    /** Whether an inequality holds on all the shadows of a level. */
    boolean obeys(long[] row, int level) {
        return patches.stream().allMatch(patch -> obeys(patch, row, level));
    }

    boolean obeys(Patch<L, S> patch, long[] row, int level) {
        return columns.implies(patch.shadow(level).and(context), row, budget);
    }

    /** Those of the patches' inequalities that hold on all the shadows of a level. */
    List<long[]> common(Function<Patch<L, S>, List<long[]>> candidates, int level) {
        List<long[]> seen = new ArrayList<>();
        for (Patch<L, S> patch : patches) {
            for (long[] row : candidates.apply(patch)) {
                if (seen.stream().noneMatch(earlier -> Arrays.equals(earlier, row))) {
                    seen.add(row);
                }
            }
        }
        seen.removeIf(row -> !obeys(row, level));
        return seen;
    }

    /** What is worth testing before a level is entered. Mere sizes are left to the inner loops, which come out empty. */
    List<long[]> guards(int level) {
        return common(
                patch -> {
                    List<long[]> rows = new ArrayList<>(patch.shadow(level).halfSpaces());
                    rows.removeIf(row -> columns.level(row) == 0);
                    rows.addAll(0, patch.stated(0));
                    return rows;
                },
                level);
    }

    /** An upper bound d·t ≤ f that the common lower bounds leave no value but ⌊f / d⌋. */
    Optional<long[]> onlyValue(List<long[]> common, int depth) {
        int counter = columns.counter(depth);
        List<long[]> uppers = facing(common, counter, -1);
        Polyhedron within = Columns.with(context, common);
        return uppers.stream()
                .filter(upper -> common.stream()
                        .anyMatch(lower -> Rows.parallel(lower, upper, -1) && lower[0] + upper[0] < lower[counter]))
                .max(Comparator.comparingLong(upper -> upper[counter]))
                .or(() -> uppers.stream()
                        .filter(upper -> upper[counter] == -1 && columns.implies(within, Rows.negate(upper), budget))
                        .findFirst());
    }

    /** The limit of the loop at a depth on one side: 1 for the lower, and −1 for the upper. */
    Scan.Limit limit(List<long[]> common, int depth, int side) {
        int counter = columns.counter(depth);
        Polyhedron enforced = Columns.with(context, common);
        List<List<long[]>> groups = new ArrayList<>();
        for (Patch<L, S> patch : patches) {
            List<long[]> own = facing(patch.bounds(depth), counter, side);
            if (own.isEmpty()) {
                throw new IllegalArgumentException("a set is unbounded, so no loop can scan it");
            }
            groups.add(columns.gist(own, enforced.and(patch.shadow(depth)), budget));
            if (groups.get(groups.size() - 1).isEmpty()) {
                groups.clear();
                break;
            }
        }
        for (int i = groups.size() - 1; i >= 0; i--) {
            List<long[]> group = groups.remove(i);
            Polyhedron inside = Columns.with(enforced, group);
            if (groups.stream()
                    .noneMatch(other -> other.stream().allMatch(row -> columns.implies(inside, row, budget)))) {
                groups.add(i, group);
            }
        }
        List<Bound> bounds = bounds(facing(common, counter, side), depth);
        if (bounds.isEmpty() && groups.isEmpty()) {
            patches.forEach(patch -> groups.add(facing(patch.bounds(depth), counter, side)));
        }
        return new Scan.Limit(
                bounds, groups.stream().map(group -> bounds(group, depth)).toList());
    }

    private static List<long[]> facing(List<long[]> rows, int counter, int side) {
        return rows.stream().filter(row -> row[counter] * side > 0).toList();
    }

    private List<Bound> bounds(List<long[]> rows, int depth) {
        return rows.stream().map(row -> columns.bound(row, depth)).toList();
    }

    /** From an equality a·t + f = d·q that all obey, where q is a floor and a has an inverse modulo d. */
    Optional<Steps> steps(int depth, Scan.Limit lower) {
        int counter = columns.counter(depth);
        for (long[] row : patches.get(0).shadow(depth + 1).equalities) {
            List<Integer> floors = columns.floorsAt(depth + 1).stream()
                    .filter(column -> row[column] != 0)
                    .toList();
            long step = floors.size() == 1 ? Math.abs(row[floors.get(0)]) : 1;
            if (step > 1
                    && step <= Integer.MAX_VALUE
                    && Checked.gcd(row[counter], step) == 1
                    && isRemainder(row, floors.get(0))
                    && obeys(row, depth + 1)
                    && obeys(Rows.negate(row), depth + 1)) {
                long inverse = BigInteger.valueOf(-row[counter])
                        .modInverse(BigInteger.valueOf(step))
                        .longValue();
                long[] offset = Rows.times(row, inverse).clone();
                Arrays.setAll(offset, column -> column == counter ? 0 : Math.floorMod(offset[column], step));
                Affine start = columns.affine(offset);
                return Optional.of(new Steps(
                        new Scan.Stride(step, start, isAligned(lower, start, step)), List.of(row, Rows.negate(row))));
            }
        }
        return Optional.empty();
    }

    /** Whether the equality holds as soon as some integer in the floor's place makes it hold, given the context. */
    private boolean isRemainder(long[] equality, int floor) {
        Polyhedron only = new Polyhedron(equality.length);
        only.equalities.add(Rows.unit(equality.length, floor));
        return columns.defined(only, 0).inequalities.stream()
                .filter(row -> Rows.last(row) == floor)
                .allMatch(row -> columns.implies(context, Rows.cancel(row, equality, floor), budget));
    }

    private static boolean isAligned(Scan.Limit lower, Affine offset, long step) {
        return lower.alternatives().isEmpty()
                && lower.bounds().stream().allMatch(bound -> {
                    Affine gap = bound.numerator().minus(offset);
                    return bound.denominator() == 1
                            && gap.constant() % step == 0
                            && gap.variables().stream().allMatch(name -> gap.coefficient(name) % step == 0);
                });
    }
}
