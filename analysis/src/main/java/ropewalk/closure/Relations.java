package ropewalk.closure;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** Small relations, and questions about relations, that the methods share. */
final class Relations {
    private Relations() {}

    static Relation function(List<String> inputs, List<Affine> values) {
        List<String> outputs = new ArrayList<>();
        List<Constraint> equalities = new ArrayList<>();
        for (Affine value : values) {
            String output = "#value" + outputs.size();
            while (inputs.contains(output)) {
                output = output.concat("'");
            }
            outputs.add(output);
            equalities.add(Constraint.equal(Affine.variable(output), value));
        }
        return Relation.of(inputs, outputs, List.of(), equalities);
    }

    static Relation none(List<String> dimensions) {
        return Relation.empty(dimensions, Relation.identity(dimensions).outputs());
    }

    /** Adds a constant to a tuple of one coordinate. */
    static Relation plus(long constant) {
        return function(List.of("#t"), List.of(Affine.variable("#t").plus(constant)));
    }

    static Relation tidy(Relation relation) {
        return Relation.of(
                relation.pairs().withoutExistentials().coalesce(),
                relation.inputs().size());
    }

    /** What the pairs become when a function is applied to both their ends. */
    static Relation image(Relation pairs, Relation function) {
        return function.inverse().andThen(pairs).andThen(function);
    }

    static boolean changes(Relation pairs, int coordinate) {
        Affine distance = pairs.distance(coordinate);
        return pairs.canBePositive(distance) || pairs.canBePositive(distance.negate());
    }

    /** The pairs whose output is lexicographically after their input. */
    static Relation forwards(Relation pairs) {
        Relation forwards = Relation.empty(pairs.inputs(), pairs.outputs());
        Relation agreeing = pairs;
        for (int coordinate = 0; coordinate < pairs.inputs().size(); coordinate++) {
            Affine distance = pairs.distance(coordinate);
            forwards = forwards.union(agreeing.intersect(List.of(Constraint.atLeast(distance, Affine.of(1)))));
            agreeing = agreeing.intersect(List.of(Constraint.equal(distance, Affine.of(0))));
        }
        return forwards;
    }

    /** Whether no output has two inputs, whatever the parameters. */
    static boolean isInjective(Relation relation) {
        return forwards(relation.andThen(relation.inverse())).isEmpty();
    }

    /** The set with every parameter at one size. */
    static IntegerSet at(IntegerSet points, long size) {
        return points.bind(points.parameters().stream().collect(Collectors.toMap(name -> name, name -> size)));
    }

    /** Whether the set has two points, for some values of the parameters. */
    static boolean hasSeveral(IntegerSet points) {
        return !isInjective(Relation.of(points, points.dimensions().size()));
    }
}
