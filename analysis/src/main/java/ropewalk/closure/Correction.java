package ropewalk.closure;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import ropewalk.scop.Instruction;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Closure;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * Makes a loop legal by moving each instance to the last iteration that it depends on (Bielecki and Pałkowski, 2016).
 * With GE(t) the instances of iteration t and later ones, the corrected iteration is R*(GE(t)) − R*(GE(t + 1)). Any
 * transitive relation that holds R may stand in for R⁺: its images are still closed under R, so no dependence runs back.
 *
 * @param before instances outside the source's loop that depend on none inside it, and so run before it
 * @param moved the instructions that are inside the loop, and have instances that left their own iteration
 * @param exact whether no instance moved further than it had to
 */
record Correction(Placement placement, Map<Instruction, IntegerSet> before, Set<Instruction> moved, boolean exact) {
    /** Dense dependences, as in dynamic programming, reach all that they can in so many sweeps, with no closure. */
    private static final int SWEEPS = 4;

    private static final int MOST_PIECES = 8;
    private static final int MOST_DEPENDENCE_PIECES = 64;

    /** What the dependences inside a corrected loop may grow to, since every loop within it pays for them. */
    private static final int MOST_PIECES_WITHIN = 256;

    /** Empty if the corrected iterations are too intricate to compute, or to generate loops from. */
    static Optional<Correction> of(InstanceGraph graph, Level level) {
        return of(graph, level, level::isAround);
    }

    /** Leaves nothing before the loop: if need be, the instances outside it start from iteration 0. */
    static Optional<Correction> ofAll(InstanceGraph graph, Level level) {
        return of(graph, level)
                .flatMap(correction ->
                        correction.before.isEmpty() ? Optional.of(correction) : of(graph, level, any -> true));
    }

    private static Optional<Correction> of(InstanceGraph graph, Level level, Predicate<Instruction> hasIteration) {
        Placement rectangular = level.rectangular(graph);
        if (graph.instructions().stream().allMatch(hasIteration)
                && graph.ordering().stream()
                        .map(rectangular::across)
                        .noneMatch(
                                pairs -> pairs.canBePositive(pairs.distance(0).negate()))) {
            return Optional.of(new Correction(rectangular, Map.of(), Set.of(), true));
        }
        if (graph.pieces() > MOST_DEPENDENCE_PIECES) {
            return Optional.empty();
        }
        Placement own = Placement.of(
                graph,
                (instruction, points) -> hasIteration.test(instruction)
                        ? level.upToOwn(instruction, points.dimensions()).intersectDomain(points)
                        : Relation.empty(points.dimensions(), List.of("#t")));
        try {
            return swept(graph, own)
                    .flatMap(reached -> lastOf(graph, level, reached, true))
                    .or(() -> closed(graph, level, own));
        } catch (BudgetExceeded tooHard) {
            return Optional.empty();
        }
    }

    /** By R⁺ where that is exact and simple, and otherwise by the closure of the dependences' mere distances. */
    private static Optional<Correction> closed(InstanceGraph graph, Level level, Placement own) {
        Closure closure = Closure.of(graph.allSteps());
        Optional<Correction> exact =
                closure.exact() ? inherit(graph, level, own, closure.relation(), true) : Optional.empty();
        return exact.or(() -> inherit(
                graph, level, own, Closure.of(Shifts.of(graph, level.depth())).relation(), false));
    }

    private static Optional<Correction> inherit(
            InstanceGraph graph, Level level, Placement own, Relation paths, boolean exact) {
        Relation all = own.values().values().stream().reduce(Relation::union).orElseThrow();
        Placement reached = Placement.of(
                graph,
                (instruction, points) -> Relations.tidy(own.at(instruction)
                        .union(paths.intersectRange(points).inverse().andThen(all))));
        return lastOf(graph, level, reached, exact);
    }

    /** Hands iterations along the dependences until none is new. */
    private static Optional<Placement> swept(InstanceGraph graph, Placement own) {
        Placement reached = new Placement(new LinkedHashMap<>(own.values()));
        Set<InstanceGraph.Edge> pending = new HashSet<>(graph.ordering());
        for (int sweep = 0; sweep < SWEEPS && !pending.isEmpty(); sweep++) {
            for (InstanceGraph.Edge edge : graph.ordering()) {
                if (!pending.remove(edge)) {
                    continue;
                }
                Relation inherited = edge.pairs().inverse().andThen(reached.at(edge.source()));
                if (!inherited.isSubsetOf(reached.at(edge.sink()))) {
                    Relation more = Relations.tidy(reached.at(edge.sink()).union(inherited));
                    if (more.pairs().pieceCount() > MOST_PIECES) {
                        return Optional.empty();
                    }
                    reached.values().put(edge.sink(), more);
                    graph.ordering().stream()
                            .filter(next -> next.source().equals(edge.sink()))
                            .forEach(pending::add);
                }
            }
        }
        return pending.isEmpty() ? Optional.of(reached) : Optional.empty();
    }

    private static Optional<Correction> lastOf(InstanceGraph graph, Level level, Placement reached, boolean exact) {
        Placement rectangular = level.rectangular(graph);
        Map<Instruction, Relation> last = new LinkedHashMap<>();
        Map<Instruction, IntegerSet> before = new LinkedHashMap<>();
        Set<Instruction> moved = new LinkedHashSet<>();
        for (Map.Entry<Instruction, IntegerSet> entry : graph.points().entrySet()) {
            Instruction instruction = entry.getKey();
            Relation all = reached.at(instruction);
            if (all.pairs().pieceCount() > MOST_PIECES) {
                return Optional.empty();
            }
            if (level.isAround(instruction) && all.isSubsetOf(level.upToOwn(instruction, all.inputs()))) {
                last.put(instruction, rectangular.at(instruction));
                continue;
            }
            Relation values = Relations.tidy(all.subtract(all.andThen(Relations.plus(-1))));
            if (values.pairs().pieceCount() > MOST_PIECES) {
                return Optional.empty();
            }
            last.put(instruction, values);
            if (level.isAround(instruction)) {
                moved.add(instruction);
            } else {
                before.put(instruction, entry.getValue().subtract(all.domain()).coalesce());
            }
        }
        before.values().removeIf(IntegerSet::isEmpty);
        Placement placement = new Placement(last);
        return graph.edges().stream().mapToInt(placement::piecesAcross).sum() > MOST_PIECES_WITHIN
                ? Optional.empty()
                : Optional.of(new Correction(placement, before, moved, exact));
    }
}
