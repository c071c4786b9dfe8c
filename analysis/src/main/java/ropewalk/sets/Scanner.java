package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.sets.Ordering.Shape;
import ropewalk.sets.Separation.Zeal;

/**
 * Turns several sets and the order of their points into loops that they share, for any values of the parameters. Loops
 * are separated as far as a limit on the length of the code allows. An unbounded set is refused with
 * IllegalArgumentException.
 */
public final class Scanner<L, S> {
    private static final int COPIES_OF_A_PATCH = 8;
    private static final int SPARE_COPIES = 24;

    /** Statements, and the floors that they name: each is its quotient rounded down, and may use earlier ones. */
    public record Code<L, S>(List<Scan<L, S>> statements, Map<String, Bound> floors) {}

    private record Found<L, S>(Ordering.Leaf<L, S> leaf, List<Shape> shapes) {}

    private record Times<L, S>(Found<L, S> owner, Scan<L, S> visit, Polyhedron body) {}

    private final Ordering<L, S> order;
    private final Columns columns;
    private final List<Patch<L, S>> patches = new ArrayList<>();

    private Scanner(Ordering<L, S> order, List<Constraint> facts) {
        this.order = order;
        List<Found<L, S>> leaves = leaves(order, List.of()).toList();
        int depth =
                leaves.stream().mapToInt(found -> found.shapes().size()).max().orElse(0);
        List<String> parameters = Stream.concat(
                        leaves.stream().flatMap(found -> found.leaf().time().parameters().stream()),
                        facts.stream()
                                .flatMap(fact -> fact.expression().variables().stream())
                                .filter(name -> !counters(depth).contains(name)))
                .distinct()
                .toList();
        columns = new Columns(parameters, depth);
        List<Times<L, S>> all = new ArrayList<>();
        leaves.forEach(found -> all.addAll(times(found, parameters)));
        for (Times<L, S> times : all) {
            Polyhedron body = times.body().moved(Rows.shift(times.body().width, 0, 0), columns.width());
            Found<L, S> owner = times.owner();
            patches.add(new Patch<>(owner.leaf(), times.visit(), owner.shapes(), body, columns, new Budget()));
        }
    }

    /** The name of the counter of a loop that has this many around it. */
    public static String counter(int depth) {
        return "@" + depth;
    }

    /** The facts are about parameters and given counters, and the code relies on them without a test. */
    public static <L, S> Code<L, S> scan(Ordering<L, S> order, List<Constraint> facts) {
        return new Scanner<>(order, facts).write(facts);
    }

    /** Visits a set's points in lexicographic order. Its first dimensions are given, and a loop's tag is its dimension. */
    public static Code<String, IntegerSet> scan(IntegerSet set, int given) {
        Relation time = Relation.identity(set.dimensions()).intersectDomain(set);
        Ordering<String, IntegerSet> order = new Ordering.Leaf<>(set, time);
        for (int depth = set.dimensions().size() - 1; depth >= 0; depth--) {
            Shape own = depth < given ? Shape.GIVEN : Shape.FREE;
            order = new Ordering.Loop<>(set.dimensions().get(depth), own, order);
        }
        return scan(order, List.of());
    }

    private Code<L, S> write(List<Constraint> facts) {
        Polyhedron context = columns.polyhedron(facts);
        int visits = SPARE_COPIES + COPIES_OF_A_PATCH * patches.size();
        for (Zeal zeal : Zeal.values()) {
            try {
                return new Code<>(
                        new Separation<L, S>(columns, zeal, visits).write(order, patches, context), columns.floors());
            } catch (BudgetExceeded tooMuch) {
                if (zeal == Zeal.NO_LOOP) {
                    throw tooMuch;
                }
            }
        }
        throw new AssertionError("the last attempt returns or throws");
    }

    private static <L, S> Stream<Found<L, S>> leaves(Ordering<L, S> order, List<Shape> shapes) {
        if (order instanceof Ordering.Sequence<L, S> sequence) {
            return sequence.parts().stream().flatMap(part -> leaves(part, shapes));
        } else if (order instanceof Ordering.Loop<L, S> loop) {
            return leaves(
                    loop.body(),
                    Stream.concat(shapes.stream(), Stream.of(loop.shape())).toList());
        }
        return Stream.of(new Found<>((Ordering.Leaf<L, S>) order, shapes));
    }

    private List<Times<L, S>> times(Found<L, S> found, List<String> parameters) {
        Relation time = found.leaf().time();
        List<String> counters = counters(found.shapes().size());
        Space.requireSameLength(counters, time.outputs());
        Space space = Space.renaming(Lists.concat(parameters, counters), time.inputs());
        Space pairs = new Space(parameters, Lists.concat(counters, space.dimensions()));
        Budget budget = new Budget();
        List<Times<L, S>> times = new ArrayList<>();
        for (Piece piece : Inverse.disjoint(time.inverse().pairs().piecesIn(pairs, 0), budget)) {
            Scan<L, S> visit = Inverse.visit(found.leaf().tag(), piece, space, columns);
            for (Piece part : Inverse.times(piece, time.inputs().size(), budget)) {
                times.add(new Times<>(found, visit, columns.admit(part)));
            }
        }
        return times;
    }

    private static List<String> counters(int depth) {
        return IntStream.range(0, depth).mapToObj(Scanner::counter).toList();
    }
}
