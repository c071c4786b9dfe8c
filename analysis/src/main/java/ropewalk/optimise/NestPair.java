package ropewalk.optimise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.if1.Opcode;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Task;
import ropewalk.optimise.flow.Use;
import ropewalk.optimise.flow.Wire;
import ropewalk.types.Type;

/**
 * Fuses one nest into an earlier one, at all levels or not at all. They must have the same depth and ranges, and the
 * second may take from the first only the element that the same iteration makes. Nothing changes until that is known.
 */
final class NestPair {
    /** How many operations deep two bounds are compared. */
    private static final int COMPARED_DEPTH = 6;

    private final List<Loop> first;
    private final List<Loop> second;
    private final Set<Wire> dependent;
    /** What exists only once an inner level of the first nest has ended. */
    private final Set<Wire> innerResults = new HashSet<>();
    /** The values of the first nest that are to stand for wires of the second. */
    private final Map<Wire, Use> substitutes = new HashMap<>();

    private final Set<Task> superfluous = new HashSet<>();

    private NestPair(List<Loop> first, List<Loop> second, Set<Wire> dependent) {
        this.first = first;
        this.second = second;
        this.dependent = dependent;
    }

    /**
     * Tells whether {@code later} is now part of the nest.
     *
     * @param dependent the results of the nest, and all that is computed from them before {@code later}
     */
    static boolean fuse(Nest nest, Loop later, Set<Wire> dependent) {
        if (!Range.of(nest.root()).sameAs(Range.of(later), (a, b) -> alike(a, b, Map.of(), COMPARED_DEPTH))) {
            return false;
        }
        NestPair pair = new NestPair(nest.levels(), Nest.of(later).levels(), dependent);
        if (pair.first.size() != pair.second.size() || !pair.fits()) {
            return false;
        }
        pair.join();
        return true;
    }

    private boolean fits() {
        for (int level = 1; level < first.size(); level++) {
            Loop inner = first.get(level);
            innerResults.addAll(inner.results());
            first.get(level - 1).body().tasks().stream()
                    .filter(task -> Nest.renumbers(task, inner))
                    .forEach(task -> innerResults.addAll(task.results()));
        }
        return fits(second.get(0));
    }

    private boolean fits(Task task) {
        if (task instanceof Operation operation) {
            Optional<Use> known = takenFromFirst(operation);
            known.ifPresent(value -> {
                substitutes.put(operation.result(), value);
                superfluous.add(operation);
            });
            return known.isPresent() || areAvailable(operation.uses());
        }
        List<Use> uses = new ArrayList<>(task.uses());
        if (task instanceof Loop loop && second.contains(loop)) {
            for (Operation generator : loop.generators()) {
                if (!generatorFits(generator, first.get(second.indexOf(loop)))) {
                    return false;
                }
                uses.removeAll(generator.uses());
            }
        }
        return task.regions().stream()
                        .allMatch(region -> region.tasks().stream().allMatch(this::fits))
                && areAvailable(uses);
    }

    private boolean generatorFits(Operation generator, Loop level) {
        Operation leader = level.generators().get(0);
        Use subject = substituted(generator.input(0));
        boolean scatters = generator.opcode() == Opcode.A_SCATTER;
        Range range = scatters ? Range.of(subject) : Range.of(generator);
        if (!Range.of(level).sameAs(range, (a, b) -> alike(a, b, substitutes, COMPARED_DEPTH))) {
            return false;
        }
        substitutes.put(generator.index(), new Use(leader.index(), Type.Scalar.INTEGER, null));
        Optional<Gathered> gathered =
                Gathered.of(subject).filter(array -> array.forall().equals(level));
        if (scatters && gathered.isPresent()) {
            substitutes.put(generator.result(), gathered.get().element());
            return true;
        }
        return !scatters || areAvailable(generator.uses());
    }

    /** The value of an operation on an array that the first nest gathers, if it can be had without the array. */
    private Optional<Use> takenFromFirst(Operation operation) {
        if (operation.opcode() != Opcode.A_ELEMENT && operation.opcode() != Opcode.A_LIM_L) {
            return Optional.empty();
        }
        Optional<Gathered> gathered =
                Gathered.of(substituted(operation.input(0))).filter(array -> first.contains(array.forall()));
        if (operation.opcode() == Opcode.A_LIM_L) {
            return gathered.map(Gathered::low);
        }
        Wire subscript = substituted(operation.input(1)).wire();
        return gathered.filter(
                        array -> array.forall().generators().get(0).index().equals(subscript))
                .map(Gathered::element)
                // A loop that only copies elements is there to re-lay them, as an aligned copy does, and fusing would
                // undo that.
                .filter(element -> element.source(Opcode.A_ELEMENT) == null);
    }

    private Use substituted(Use use) {
        return substitutes.getOrDefault(use.wire(), use);
    }

    private boolean areAvailable(List<Use> uses) {
        return uses.stream()
                .map(use -> substituted(use).wire())
                .noneMatch(wire -> dependent.contains(wire) || innerResults.contains(wire));
    }

    /** Whether two values are computed in the same way, once the second's wires have been substituted. */
    private static boolean alike(Use first, Use later, Map<Wire, Use> substitutes, int depth) {
        Use second = substitutes.getOrDefault(later.wire(), later);
        if (first.identity().equals(second.identity())) {
            return true;
        }
        Operation a = first.source();
        Operation b = a == null ? null : second.source(a.opcode());
        if (a == null
                || b == null
                || depth == 0
                || a.opcode().generates()
                || a.opcode().collects()) {
            return false;
        }
        return a.ports().equals(b.ports())
                && a.results().indexOf(first.wire()) == b.results().indexOf(second.wire())
                && IntStream.range(0, a.ports().size())
                        .allMatch(i -> alike(a.input(i), b.input(i), substitutes, depth - 1));
    }

    private void join() {
        second.get(0).body().innermostFirst(region -> region.tasks().removeAll(superfluous));
        for (int level = 0; level < first.size(); level++) {
            Loop kept = first.get(level);
            Loop absorbed = second.get(level);
            List<Task> tasks = kept.body().tasks();
            absorbed.generators().stream()
                    .filter(generator -> !substitutes.containsKey(generator.result()))
                    .forEach(scatter -> tasks.add(asSubscript(scatter)));
            tasks.addAll(absorbed.body().tasks());
            if (level + 1 < first.size()) {
                putLast(tasks, first.get(level + 1), second.get(level + 1));
            }
            absorbed.clauses().forEach(kept::addClause);
        }
        substitutes.forEach(Wire::replaceBy);
    }

    private static Operation asSubscript(Operation scatter) {
        Use index = new Use(scatter.index(), Type.Scalar.INTEGER, null);
        Operation element = Operation.of(Opcode.A_ELEMENT, scatter.span(), scatter.input(0), index);
        scatter.result().replaceBy(element.result());
        return element;
    }

    /** The joined inner level needs what either level computed before it. */
    private static void putLast(List<Task> tasks, Loop kept, Loop absorbed) {
        List<Task> after = tasks.stream()
                .filter(task -> Nest.renumbers(task, kept) || Nest.renumbers(task, absorbed))
                .toList();
        tasks.removeAll(after);
        tasks.removeAll(List.of(kept, absorbed));
        tasks.add(kept);
        tasks.addAll(after);
    }
}
