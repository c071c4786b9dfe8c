package ropewalk.affine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.affine.LexicographicSimplex.Inequality;
import ropewalk.sets.BudgetExceeded;

/**
 * Finds rows that no dependence of a nest runs against, with the shortest distances, as Pluto does (Bondhugula et al.,
 * PLDI 2008). Each distance is bounded by u·|parameters| + w, and the lexicographic minimum of u, w, the shifts by
 * parameters and the sizes of the coefficients picks a row. A coefficient is the difference of two unknowns, so it may
 * be negative, and independence of earlier rows is had by branching, as in isl.
 */
final class RowSearch {
    private static final int U = 0;
    private static final int W = 1;
    private static final int SHIFTS = 2;
    private static final int SIZES = 3;
    private static final int OBJECTIVES = 4;

    /** A steeper skew makes tiles too thin to be of use. */
    private static final int STEEPEST = 8;

    private static final int MOST_UNKNOWNS = 3000;
    private static final int MOST_BRANCHES = 2000;
    private static final int MOST_BRANCHES_FOR_BETTER = 60;

    private final List<Statement> statements;

    /** Where a statement's unknowns start: for each counter from the innermost, backwards and then forwards. */
    private final Map<Statement, Integer> counters = new HashMap<>();

    /** Where the unknowns for its constant and its parameters start. Only differences matter, so none is negative. */
    private final Map<Statement, Integer> shifts = new HashMap<>();

    private final int unknowns;
    private final List<Inequality> inequalities;
    private final LexicographicSimplex root;

    private long @Nullable [] best;
    private int branchesLeft;

    /** With {@code level}, each distance must be zero. */
    RowSearch(Nest nest, boolean level) {
        statements = nest.statements().stream()
                .sorted(Comparator.comparing(statement -> -nest.freedom(statement)))
                .toList();
        int next = OBJECTIVES;
        for (Statement statement : statements) {
            counters.put(statement, next);
            next += 2 * statement.depth();
        }
        for (Statement statement : statements) {
            shifts.put(statement, next);
            next += statement.column(0);
        }
        unknowns = next;
        if (unknowns > MOST_UNKNOWNS) {
            throw new BudgetExceeded("a row has more than " + MOST_UNKNOWNS + " unknowns");
        }
        root = new LexicographicSimplex(unknowns);
        Set<Inequality> all = new LinkedHashSet<>();
        for (Edge edge : nest.edges()) {
            edge.pairs().rays().forEach(ray -> constrain(edge, ray, level, all));
            edge.pairs().lines().forEach(line -> constrain(edge, line, true, all));
        }
        defineObjectives(level, all);
        all.removeIf(Inequality::isTrivial);
        inequalities = new ArrayList<>(all);
    }

    /** The best row that changes along some of the given directions, for each statement that has any. */
    Optional<Row> find(Map<Statement, Directions> wanted) {
        best = null;
        branchesLeft = MOST_BRANCHES;
        search(new LexicographicSimplex(root), wanted);
        return Optional.ofNullable(best).map(solution -> Row.of(statements, statement -> form(statement, solution)));
    }

    private void search(LexicographicSimplex simplex, Map<Statement, Directions> wanted) {
        long[] solution = --branchesLeft < 0 ? null : simplex.solve(inequalities);
        if (solution == null || (best != null && Arrays.compare(solution, 0, OBJECTIVES, best, 0, OBJECTIVES) >= 0)) {
            return;
        }
        for (Statement statement : statements) {
            Directions directions = wanted.get(statement);
            if (directions != null && directions.moving(form(statement, solution)) < 0) {
                branch(simplex, statement, directions, wanted);
                return;
            }
        }
        best = solution;
        branchesLeft = Math.min(branchesLeft, MOST_BRANCHES_FOR_BETTER);
    }

    private void branch(
            LexicographicSimplex simplex,
            Statement statement,
            Directions directions,
            Map<Statement, Directions> wanted) {
        int size = inequalities.size();
        // Each case has the row change along one direction, and along none before it.
        for (long[] direction : directions.basis()) {
            for (int sign = 1; sign >= -1; sign -= 2) {
                inequalities.add(new Inequality(-1, rate(statement, direction, sign)));
                search(new LexicographicSimplex(simplex), wanted);
                inequalities.remove(inequalities.size() - 1);
            }
            inequalities.add(new Inequality(0, rate(statement, direction, 1)));
            inequalities.add(new Inequality(0, rate(statement, direction, -1)));
        }
        inequalities.subList(size, inequalities.size()).clear();
    }

    private long[] rate(Statement statement, long[] direction, int sign) {
        long[] dense = new long[unknowns];
        addValue(dense, statement, direction, statement.column(0), sign);
        return dense;
    }

    /** The distance at one generator is at least zero, and either zero or within the bound. */
    private void constrain(Edge edge, long[] generator, boolean level, Set<Inequality> all) {
        long[] distance = new long[unknowns];
        addValue(distance, edge.sink(), generator, edge.source().width(), 1);
        addValue(distance, edge.source(), generator, edge.source().column(0), -1);
        all.add(new Inequality(0, distance));
        long[] bound = new long[unknowns];
        Arrays.setAll(bound, k -> -distance[k]);
        if (!level) {
            bound[W] = generator[0];
            for (int column = 1; column < edge.source().column(0); column++) {
                bound[U] += Math.abs(generator[column]);
            }
            bound[U] = generator[0] == 0 ? Math.max(1, bound[U]) : bound[U];
        }
        all.add(new Inequality(0, bound));
    }

    /** Adds the statement's unknown form at a generator that has its counters from some column on. */
    private void addValue(long[] dense, Statement statement, long[] generator, int firstCounter, int sign) {
        for (int column = 0; column < statement.column(0); column++) {
            dense[shift(statement, column)] += sign * generator[column];
        }
        for (int depth = 0; depth < statement.depth(); depth++) {
            long value = sign * generator[firstCounter + depth] * direction(statement, depth);
            dense[backwards(statement, depth)] -= value;
            dense[backwards(statement, depth) + 1] += value;
        }
    }

    private void defineObjectives(boolean level, Set<Inequality> all) {
        long[] sizes = new long[unknowns];
        long[] parameters = new long[unknowns];
        sizes[SIZES] = 1;
        parameters[SHIFTS] = 1;
        for (Statement statement : statements) {
            for (int column = 1; column < statement.column(0); column++) {
                parameters[shift(statement, column)] = -1;
            }
            for (int depth = 0; depth < statement.depth(); depth++) {
                long[] size = new long[unknowns];
                Arrays.fill(size, backwards(statement, depth), backwards(statement, depth) + 2, -1);
                Arrays.fill(sizes, backwards(statement, depth), backwards(statement, depth) + 2, -1);
                if (!level) {
                    all.add(new Inequality(STEEPEST, size));
                }
            }
        }
        all.add(new Inequality(0, sizes));
        all.add(new Inequality(0, parameters));
    }

    private long[] form(Statement statement, long[] solution) {
        long[] form = new long[statement.width()];
        System.arraycopy(solution, shift(statement, 0), form, 0, statement.column(0));
        for (int depth = 0; depth < statement.depth(); depth++) {
            int unknown = backwards(statement, depth);
            form[statement.column(depth)] = (solution[unknown + 1] - solution[unknown]) * direction(statement, depth);
        }
        return form;
    }

    private int backwards(Statement statement, int depth) {
        return Objects.requireNonNull(counters.get(statement)) + 2 * (statement.depth() - 1 - depth);
    }

    private int shift(Statement statement, int column) {
        return Objects.requireNonNull(shifts.get(statement)) + column;
    }

    private static int direction(Statement statement, int depth) {
        return Long.signum(statement.loops().get(depth).stride());
    }
}
