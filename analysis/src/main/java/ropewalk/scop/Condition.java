package ropewalk.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** A union of conjunctions. A name that starts with # is existential. */
record Condition(List<List<Constraint>> alternatives) {
    static final Condition TRUE = new Condition(List.of(List.of()));
    static final Condition FALSE = new Condition(List.of());
    static final String EXISTENTIAL = "#";

    static Condition of(Constraint... constraints) {
        return new Condition(List.of(List.of(constraints)));
    }

    Condition and(Condition other) {
        List<List<Constraint>> products = new ArrayList<>();
        for (List<Constraint> first : alternatives) {
            for (List<Constraint> second : other.alternatives) {
                products.add(Stream.concat(first.stream(), second.stream()).toList());
            }
        }
        return new Condition(products);
    }

    Condition or(Condition other) {
        return new Condition(Stream.concat(alternatives.stream(), other.alternatives.stream())
                .toList());
    }

    int size() {
        return alternatives.size();
    }

    /** The points of a set that satisfy it, with some more dimensions. */
    IntegerSet within(IntegerSet outer, List<String> more) {
        List<String> dimensions =
                Stream.concat(outer.dimensions().stream(), more.stream()).toList();
        IntegerSet union = IntegerSet.empty(dimensions);
        boolean plain = size() == 1;
        for (List<Constraint> constraints : alternatives) {
            List<String> existentials = constraints.stream()
                    .flatMap(constraint -> constraint.expression().variables().stream())
                    .filter(name -> name.startsWith(EXISTENTIAL))
                    .distinct()
                    .toList();
            plain &= existentials.isEmpty();
            union = union.union(IntegerSet.of(dimensions, existentials, constraints));
        }
        IntegerSet points = Relation.of(union, outer.dimensions().size())
                .intersectDomain(outer)
                .pairs();
        return plain ? points : points.coalesce();
    }
}
