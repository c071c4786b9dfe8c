package ropewalk.sets;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The names of a set's free columns: the parameters, then the dimensions. No name occurs twice. */
record Space(List<String> parameters, List<String> dimensions) {
    Space {
        parameters = List.copyOf(parameters);
        dimensions = List.copyOf(dimensions);
    }

    /** Dimensions are matched by position, so one whose name is taken gains primes. */
    static Space renaming(List<String> parameters, List<String> dimensions) {
        List<String> names = new ArrayList<>(parameters);
        for (String dimension : dimensions) {
            names.add(fresh(dimension, names));
        }
        return new Space(parameters, names.subList(parameters.size(), names.size()));
    }

    static String fresh(String wanted, Collection<String> taken) {
        String name = wanted;
        while (taken.contains(name)) {
            name = name.concat("'");
        }
        return name;
    }

    /** Takes the first of k, k1, k2 … that is not among the names, and adds it to them. */
    static String addNumbered(String stem, List<String> names) {
        String name = stem;
        for (int number = 1; names.contains(name); number++) {
            name = stem + number;
        }
        names.add(name);
        return name;
    }

    static void requireSameLength(List<String> first, List<String> second) {
        if (first.size() != second.size()) {
            throw new IllegalArgumentException("the dimensions " + first + " and " + second + " differ in number");
        }
    }

    /** The row of an expression, where column j + 1 has name j. */
    static long[] row(Affine expression, List<String> names) {
        long[] row = new long[1 + names.size()];
        row[0] = expression.constant();
        for (String name : expression.variables()) {
            int index = names.indexOf(name);
            if (index < 0) {
                throw new IllegalArgumentException(name + " in " + expression + " is not one of " + names);
            }
            row[1 + index] = expression.coefficient(name);
        }
        return row;
    }

    static Affine affine(long[] row, List<String> names) {
        Affine sum = Affine.of(row[0]);
        for (int column = 1; column < row.length; column++) {
            if (row[column] != 0) {
                sum = sum.plus(Affine.variable(names.get(column - 1)).times(row[column]));
            }
        }
        return sum;
    }

    static Polyhedron polyhedron(List<Constraint> constraints, List<String> names) {
        Polyhedron polyhedron = new Polyhedron(1 + names.size());
        for (Constraint constraint : constraints) {
            (constraint.equality() ? polyhedron.equalities : polyhedron.inequalities)
                    .add(row(constraint.expression(), names));
        }
        return polyhedron;
    }

    static List<Constraint> constraints(Polyhedron polyhedron, List<String> names) {
        List<Constraint> constraints = new ArrayList<>();
        for (long[] row : polyhedron.equalities) {
            constraints.add(new Constraint(affine(row, names), true));
        }
        for (long[] row : polyhedron.inequalities) {
            constraints.add(new Constraint(affine(row, names), false));
        }
        return constraints;
    }

    int size() {
        return parameters.size() + dimensions.size();
    }

    List<String> names() {
        return Lists.concat(parameters, dimensions);
    }

    /** Our parameters, then those that only the other has. */
    List<String> parametersWith(Space other) {
        List<String> all = new ArrayList<>(parameters);
        for (String name : other.parameters) {
            if (!all.contains(name)) {
                all.add(name);
            }
        }
        return all;
    }
}
