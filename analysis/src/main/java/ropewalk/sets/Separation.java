package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ropewalk.sets.Ordering.Shape;

/**
 * Writes the loops over some patches, from the outside in (Quilleré, Rajopadhye and Wilde, 2000). A loop is separated by
 * cutting its range at a bound that one patch has and another lacks, so the segments are in order as they stand. The
 * context holds only what the code around has enforced, and a leaf tests whatever that leaves open: this alone makes the
 * code exact.
 */
final class Separation<L, S> {
    enum Zeal {
        EVERY_LOOP,
        INNERMOST_LOOPS,
        NO_LOOP
    }

    /**
     * Where code is being written.
     *
     * @param seeking whether full blocks are yet to be told from partial ones
     */
    private record Place<L, S>(List<Patch<L, S>> patches, Polyhedron context, int depth, boolean seeking) {
        Place<L, S> settled() {
            return new Place<>(patches, context, depth, false);
        }

        Place<L, S> keeping(Predicate<Patch<L, S>> kept) {
            return new Place<>(patches.stream().filter(kept).toList(), context, depth, seeking);
        }

        Place<L, S> knowing(List<long[]> rows) {
            return new Place<>(patches, Columns.with(context, rows), depth, seeking);
        }

        Place<L, S> inside() {
            return new Place<>(patches, context, depth + 1, seeking);
        }
    }

    private final Columns columns;
    private final Zeal zeal;
    private final Budget budget = new Budget();
    private int visitsLeft;

    /** Writing more visits than allowed throws {@link BudgetExceeded}. */
    Separation(Columns columns, Zeal zeal, int visits) {
        this.columns = columns;
        this.zeal = zeal;
        this.visitsLeft = visits;
    }

    List<Scan<L, S>> write(Ordering<L, S> order, List<Patch<L, S>> patches, Polyhedron context) {
        return write(order, new Place<>(patches, context, 0, zeal != Zeal.NO_LOOP));
    }

    private List<Scan<L, S>> write(Ordering<L, S> order, Place<L, S> around) {
        Place<L, S> place = reached(around.keeping(patch -> holds(order, patch.leaf)), List.of(), around.depth());
        if (place.patches().isEmpty()) {
            return List.of();
        } else if (order instanceof Ordering.Loop<L, S> loop) {
            return loop.shape() == Shape.GIVEN ? write(loop.body(), place.inside()) : loop(loop, place);
        }
        List<long[]> guards = columns.gist(hull(place).guards(place.depth()), place.context(), budget);
        Place<L, S> guarded = place.knowing(guards);
        List<Scan<L, S>> code = new ArrayList<>();
        if (order instanceof Ordering.Sequence<L, S> sequence) {
            sequence.parts().forEach(part -> code.addAll(write(part, guarded)));
        } else {
            place.patches().forEach(patch -> code.addAll(visit(patch, guarded.context())));
        }
        return choice(guards, code, List.of());
    }

    private static <L, S> boolean holds(Ordering<L, S> order, Ordering.Leaf<L, S> leaf) {
        if (order instanceof Ordering.Sequence<L, S> sequence) {
            return sequence.parts().stream().anyMatch(part -> holds(part, leaf));
        }
        return order instanceof Ordering.Loop<L, S> loop ? holds(loop.body(), leaf) : order.equals(leaf);
    }

    private List<Scan<L, S>> visit(Patch<L, S> patch, Polyhedron context) {
        if (--visitsLeft < 0) {
            throw new BudgetExceeded("separating the loops makes too much code");
        }
        List<long[]> open = columns.gist(patch.shadow(patch.depth()).halfSpaces(), context, budget);
        return choice(open, List.of(patch.visit), List.of());
    }

    /** Tells full blocks from partial ones as soon as that is possible. */
    private List<Scan<L, S>> loop(Ordering.Loop<L, S> loop, Place<L, S> place) {
        int depth = place.depth();
        List<long[]> outer = new ArrayList<>();
        List<List<long[]>> wishes = new ArrayList<>();
        boolean seeks = place.seeking() && isSplittable(loop, place);
        for (Patch<L, S> patch : seeks ? place.patches() : List.<Patch<L, S>>of()) {
            List<long[]> full = FullBlocks.conditions(patch, depth, columns);
            List<long[]> known =
                    full.stream().filter(row -> columns.level(row) <= depth).toList();
            List<long[]> cuts =
                    full.stream().filter(row -> columns.bounds(row, depth)).toList();
            if (known.size() + (isInnermost(place) ? cuts.size() : 0) < full.size()) {
                return segments(loop, place, List.of(), List.of());
            }
            Polyhedron filled = Columns.with(place.context(), Lists.concat(outer, full));
            if (!full.isEmpty() && !columns.isEmpty(patch.shadow(patch.depth()).and(filled), budget)) {
                outer.addAll(known);
                wishes.add(cuts);
            }
        }
        if (wishes.isEmpty()) {
            return segments(loop, place, List.of(), List.of());
        }
        List<long[]> tests = columns.gist(outer, place.context(), budget);
        Place<L, S> rest = tests.size() == 1 ? assuming(place, Rows.complement(tests.get(0))) : place;
        return choice(
                tests,
                segments(loop, reached(place.settled().knowing(tests), List.of(), depth), List.of(), wishes),
                tests.isEmpty() ? List.of() : segments(loop, rest.settled(), List.of(), wishes));
    }

    /** The loop over the part of its range that a region leaves. It is cut first into the ranges that are wished for. */
    private List<Scan<L, S>> segments(
            Ordering.Loop<L, S> loop, Place<L, S> around, List<long[]> region, List<List<long[]>> wishes) {
        int depth = around.depth();
        Place<L, S> place = reached(around, region, depth + 1);
        if (place.patches().isEmpty()) {
            return List.of();
        }
        Hull<L, S> hull = hull(place.knowing(region));
        List<List<long[]>> open = wishes.stream()
                .filter(wish -> !reached(place, Lists.concat(region, wish), depth + 1)
                        .patches()
                        .isEmpty())
                .toList();
        Stream<long[]> stated = separates(loop, place) && place.patches().size() > 1
                ? place.patches().stream().flatMap(patch -> patch.stated(depth + 1).stream())
                : Stream.empty();
        Optional<long[]> found = Stream.concat(open.stream().flatMap(List::stream), stated)
                .filter(row -> columns.bounds(row, depth) && !hull.obeys(row, depth + 1))
                .findFirst();
        if (found.isEmpty()) {
            return segment(loop, place, region);
        }
        long[] cut = found.get();
        List<Scan<L, S>> inside = segments(loop, place, Lists.concat(region, List.of(cut)), open);
        List<Scan<L, S>> outside = segments(loop, place, Lists.concat(region, List.of(Rows.complement(cut))), open);
        return cut[columns.counter(depth)] > 0 ? Lists.concat(outside, inside) : Lists.concat(inside, outside);
    }

    private List<Scan<L, S>> segment(Ordering.Loop<L, S> loop, Place<L, S> place, List<long[]> region) {
        int depth = place.depth();
        Hull<L, S> hull = hull(place.knowing(region));
        List<long[]> wanted = hull.guards(depth);
        List<long[]> common = Lists.concat(hull.common(patch -> patch.bounds(depth), depth + 1), region);
        List<long[]> bounds = columns.gist(common, Columns.with(place.context(), wanted), budget);
        Optional<long[]> single = loop.shape() == Shape.KEPT ? Optional.empty() : hull.onlyValue(common, depth);
        if (single.isPresent()) {
            return binding(loop, place, single.get(), Lists.concat(wanted, bounds));
        }
        List<long[]> guards = columns.gist(wanted, Columns.with(place.context(), bounds), budget);
        Place<L, S> inner = place.knowing(guards).knowing(bounds);
        Optional<long[]> invariant =
                separates(loop, place) && isInnermost(place) ? invariantGuard(inner) : Optional.empty();
        if (invariant.isPresent()) {
            return choice(
                    List.of(invariant.get()),
                    segments(loop, assuming(place, invariant.get()), region, List.of()),
                    segments(loop, assuming(place, Rows.complement(invariant.get())), region, List.of()));
        }
        Hull<L, S> guarded = hull(place.knowing(guards));
        Scan.Limit lower = guarded.limit(bounds, depth, 1);
        Scan.Limit upper = guarded.limit(bounds, depth, -1);
        Optional<Hull.Steps> steps = hull.steps(depth, lower);
        List<long[]> enforced = steps.map(Hull.Steps::enforced).orElse(List.of());
        List<Scan<L, S>> body = write(loop.body(), inner.knowing(enforced).inside());
        Scan.Stride stride = steps.map(Hull.Steps::stride).orElse(Scan.Stride.ONE);
        return body.isEmpty()
                ? body
                : choice(guards, List.of(new Scan.For<>(loop.tag(), depth, lower, upper, stride, body)), List.of());
    }

    /** Gives the counter the value of an upper bound, where some inequalities hold. */
    private List<Scan<L, S>> binding(Ordering.Loop<L, S> loop, Place<L, S> place, long[] upper, List<long[]> wanted) {
        int counter = columns.counter(place.depth());
        Place<L, S> bound = place.knowing(List.of(upper, Rows.plus(Rows.negate(upper), -upper[counter] - 1)));
        List<long[]> open = columns.gist(wanted, bound.context(), budget).stream()
                .map(row -> upper[counter] == -1 ? Rows.cancel(row, upper, counter) : row)
                .toList();
        List<Scan<L, S>> body = choice(
                open.stream().filter(row -> row[counter] != 0).toList(),
                write(loop.body(), bound.knowing(open).inside()),
                List.of());
        Scan<L, S> let = new Scan.Let<>(loop.tag(), place.depth(), columns.bound(upper, place.depth()), body);
        return choice(
                open.stream().filter(row -> row[counter] == 0).toList(),
                body.isEmpty() ? body : List.of(let),
                List.of());
    }

    /** A test that some patch would make in every iteration, with the same outcome. */
    private Optional<long[]> invariantGuard(Place<L, S> inner) {
        return inner.patches().stream()
                .flatMap(patch -> Stream.iterate(0, level -> level <= inner.depth(), level -> level + 1)
                        .flatMap(level -> patch.stated(level).stream()))
                .filter(row -> !columns.implies(inner.context(), row, budget))
                .findFirst();
    }

    private boolean separates(Ordering.Loop<L, S> loop, Place<L, S> place) {
        return isSplittable(loop, place)
                && (zeal == Zeal.EVERY_LOOP || (zeal == Zeal.INNERMOST_LOOPS && isInnermost(place)));
    }

    private boolean isSplittable(Ordering.Loop<L, S> loop, Place<L, S> place) {
        return (loop.shape() == Shape.FREE || loop.shape() == Shape.BLOCK)
                && place.patches().stream().allMatch(patch -> patch.shapes.lastIndexOf(Shape.KEPT) < place.depth());
    }

    /** Whether only blocks are inside the loop. */
    private boolean isInnermost(Place<L, S> place) {
        return place.patches().stream()
                .flatMap(patch -> patch.shapes.stream().skip(place.depth() + 1L))
                .allMatch(Shape.BLOCK::equals);
    }

    private Place<L, S> assuming(Place<L, S> place, long[] row) {
        return reached(place.knowing(List.of(row)), List.of(), place.depth());
    }

    /** Without the patches whose shadows miss the context and the rows. */
    private Place<L, S> reached(Place<L, S> place, List<long[]> rows, int level) {
        Polyhedron within = Columns.with(place.context(), rows);
        return place.keeping(patch -> !columns.isEmpty(patch.shadow(level).and(within), budget));
    }

    private Hull<L, S> hull(Place<L, S> place) {
        return new Hull<>(place.patches(), place.context(), columns, budget);
    }

    private List<Scan<L, S>> choice(List<long[]> tests, List<Scan<L, S>> then, List<Scan<L, S>> otherwise) {
        if (tests.isEmpty() || (then.isEmpty() && otherwise.isEmpty())) {
            return then;
        }
        List<Constraint> conditions = columns.conditions(tests, budget);
        if (otherwise.isEmpty()
                && then.size() == 1
                && then.get(0) instanceof Scan.If<L, S> nested
                && nested.otherwise().isEmpty()) {
            return List.of(new Scan.If<>(Lists.concat(conditions, nested.conditions()), nested.then(), otherwise));
        }
        return List.of(new Scan.If<>(conditions, then, otherwise));
    }
}
