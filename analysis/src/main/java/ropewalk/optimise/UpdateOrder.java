package ropewalk.optimise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedAcyclicGraph;
import org.jgrapht.graph.GraphCycleProhibitedException;
import org.jgrapht.traverse.TopologicalOrderIterator;
import ropewalk.if1.Opcode;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Region;
import ropewalk.optimise.flow.Task;
import ropewalk.optimise.flow.Use;
import ropewalk.optimise.flow.Wire;
import ropewalk.types.Type;
import ropewalk.types.TypeEquivalence;

/**
 * Puts the readers of an array or a record before the task that updates it, wherever dataflow allows. Generated code
 * updates a value in place if nothing reads it afterwards, and copies it otherwise.
 */
final class UpdateOrder {
    private final List<Task> tasks;
    /** What each task reads, by its position. */
    private final List<Map<Wire, Use>> reads;

    private final List<List<Use>> updates;
    private final DirectedAcyclicGraph<Integer, DefaultEdge> order = new DirectedAcyclicGraph<>(DefaultEdge.class);

    private UpdateOrder(List<Task> tasks, List<List<Use>> updates) {
        this.tasks = tasks;
        this.updates = updates;
        this.reads = tasks.stream().map(Task::imports).toList();
    }

    static void run(Region body) {
        body.innermostFirst(region -> {
            List<List<Use>> updates =
                    region.tasks().stream().map(UpdateOrder::updatedBy).toList();
            if (updates.stream().anyMatch(values -> !values.isEmpty())) {
                region.tasks().addAll(new UpdateOrder(region.takeTasks(), updates).sorted());
            }
        });
    }

    private List<Task> sorted() {
        Map<Wire, Integer> makers = new HashMap<>();
        for (int position = 0; position < tasks.size(); position++) {
            order.addVertex(position);
            for (Wire wire : reads.get(position).keySet()) {
                Integer maker = makers.get(wire);
                if (maker != null) {
                    order.addEdge(maker, position);
                }
            }
            for (Wire result : tasks.get(position).results()) {
                makers.put(result, position);
            }
        }
        readersFirst(UnaryOperator.identity());
        // A row or a field can be updated in place only if nothing reads it later by way of the whole.
        readersFirst(UpdateOrder::whole);
        List<Task> sorted = new ArrayList<>();
        new TopologicalOrderIterator<>(order, Comparator.naturalOrder())
                .forEachRemaining(position -> sorted.add(tasks.get(position)));
        return sorted;
    }

    private void readersFirst(UnaryOperator<Use> standIn) {
        Map<Wire, List<Integer>> updaters = new LinkedHashMap<>();
        for (int position = 0; position < tasks.size(); position++) {
            for (Use value : updates.get(position)) {
                updaters.computeIfAbsent(standIn.apply(value).wire(), unused -> new ArrayList<>())
                        .add(position);
            }
        }
        for (int reader = 0; reader < tasks.size(); reader++) {
            for (Use value : reads.get(reader).values()) {
                List<Integer> rivals =
                        updaters.getOrDefault(standIn.apply(value).wire(), List.of());
                if (isUpdatable(value) && !rivals.contains(reader)) {
                    for (int updater : rivals) {
                        putBefore(reader, updater);
                    }
                }
            }
        }
    }

    private void putBefore(int reader, int updater) {
        try {
            order.addEdge(reader, updater);
        } catch (GraphCycleProhibitedException e) {
            // The reader needs the updated value too, so the copy cannot be avoided.
        }
    }

    /** The array or record of which a value is a part, at any depth. */
    private static Use whole(Use part) {
        Operation source = part.source();
        return source != null && (source.opcode() == Opcode.A_ELEMENT || source.opcode() == Opcode.R_ELEMENTS)
                ? whole(source.input(0))
                : part;
    }

    private static boolean isUpdatable(Use value) {
        return !(value.type() instanceof Type.Scalar);
    }

    /** The values that a task would update in place if it were their last reader. */
    private static List<Use> updatedBy(Task task) {
        if (task instanceof Operation operation) {
            return switch (operation.opcode()) {
                case A_REPLACE, A_ADD_H, A_ADD_L, A_REM_H, A_REM_L, A_ADJUST, A_SET_L, A_CATENATE, R_REPLACE ->
                    List.of(operation.input(0));
                case CALL -> returnedChanged(operation);
                default -> List.of();
            };
        }
        List<Use> within = task.regions().stream()
                .flatMap(region -> region.tasks().stream())
                .flatMap(inner -> updatedBy(inner).stream())
                .toList();
        if (task instanceof Loop loop) {
            return loop.carried().stream()
                    .filter(value ->
                            within.stream().anyMatch(use -> whole(use).wire().equals(value.wire())))
                    .map(Loop.Carried::initial)
                    .toList();
        }
        return within;
    }

    /** A function is taken to update the arguments that have the type of one of its results. */
    private static List<Use> returnedChanged(Operation call) {
        List<Type> results = ((Type.Signature) call.input(0).type()).results();
        return call.uses().stream()
                .filter(argument -> isUpdatable(argument)
                        && results.stream().anyMatch(type -> TypeEquivalence.equivalent(type, argument.type())))
                .toList();
    }
}
