package ropewalk.sets;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * A statement about named integers: a set in which every variable is matched by name. It suits joining several sets
 * and relations before it is settled which of their variables are dimensions.
 */
public final class Condition {
    public static final Condition FALSE = new Condition(IntegerSet.empty(List.of()));

    /** With parameters only. */
    private final IntegerSet set;

    private Condition(IntegerSet set) {
        this.set = set;
    }

    /** Says that the named tuple is in the set. No name may be one of the set's parameters. */
    public static Condition of(IntegerSet set, List<String> tuple) {
        Space.requireSameLength(set.dimensions(), tuple);
        return new Condition(new IntegerSet(new Space(Lists.concat(set.parameters(), tuple), List.of()), set.pieces()));
    }

    public static Condition of(Relation relation, List<String> input, List<String> output) {
        return of(relation.pairs(), Lists.concat(input, output));
    }

    public static Condition of(List<Constraint> constraints) {
        return new Condition(IntegerSet.of(List.of(), List.of(), constraints));
    }

    public Condition and(Condition other) {
        return new Condition(set.intersect(other.set));
    }

    public Condition and(List<Constraint> constraints) {
        return constraints.isEmpty() ? this : and(of(constraints));
    }

    public Condition or(Condition other) {
        return new Condition(set.union(other.set));
    }

    public Condition andNot(Condition other) {
        return new Condition(set.subtract(other.set));
    }

    /** Says that some values of these variables make it true. */
    public Condition exists(Collection<String> names) {
        return new Condition(set.regroup(new Space(without(names), List.of())));
    }

    public Condition bind(Map<String, Long> values) {
        return new Condition(set.bind(values));
    }

    /** The same, described by floors alone and in as few pieces as are easy to find. */
    public Condition explicit() {
        return new Condition(set.withoutExistentials().coalesce());
    }

    public boolean isExplicit() {
        return set.pieces().stream().allMatch(Piece::isExplicit);
    }

    /** A weaker condition with no floors or existentials: the real shadow of each piece. */
    public Condition shadow() {
        Budget budget = new Budget();
        int free = set.parameters().size();
        List<Piece> shadows = new ArrayList<>();
        for (Piece piece : set.pieces()) {
            if (!piece.isEmpty(budget)) {
                Polyhedron shadow = piece.lifted();
                for (int column = shadow.width - 1; column > free; column--) {
                    shadow = LoopNest.project(shadow, column, budget);
                }
                Polyhedron body = shadow.moved(Rows.shift(shadow.width, 0, 0), 1 + free);
                Simplifier.addSimplified(new Piece(free, List.of(), body), shadows, budget);
            }
        }
        return new Condition(new IntegerSet(set.space(), shadows).coalesce());
    }

    public boolean isFalse() {
        return set.isEmpty();
    }

    /** The tuples that make it true. Its other variables are the set's parameters. */
    public IntegerSet over(List<String> tuple) {
        return set.regroup(new Space(without(tuple), tuple));
    }

    public Relation over(List<String> input, List<String> output) {
        return Relation.of(over(Lists.concat(input, output)), input.size());
    }

    private List<String> without(Collection<String> names) {
        return set.parameters().stream().filter(name -> !names.contains(name)).toList();
    }

    @Override
    public String toString() {
        return set.toString();
    }
}
