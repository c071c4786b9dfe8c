package ropewalk.optimise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Region;
import ropewalk.optimise.flow.Task;
import ropewalk.optimise.flow.Wire;

/** Finds foralls of one region that {@link NestPair} can join, and puts the tasks between them before or after. */
final class Fusion {
    private Fusion() {}

    /** Tells whether anything was fused. */
    static boolean run(Region region) {
        boolean fused = false;
        List<Task> tasks = region.tasks();
        Map<Task, Set<Wire>> reads = new HashMap<>();
        for (Task task : List.copyOf(tasks)) {
            if (task instanceof Loop first && first.isForall() && tasks.contains(first)) {
                fused |= absorbLater(first, tasks, reads);
            }
        }
        for (Task task : tasks) {
            for (Region inner : task.regions()) {
                fused |= run(inner);
            }
        }
        return fused;
    }

    private static boolean absorbLater(Loop first, List<Task> tasks, Map<Task, Set<Wire>> reads) {
        List<Task> rest = tasks.subList(tasks.indexOf(first), tasks.size());
        List<Task> later = List.copyOf(rest.subList(1, rest.size()));
        rest.clear();
        Nest nest = Nest.of(first);
        Set<Wire> dependent = new HashSet<>(first.results());
        // The tasks that have been passed over since the last fusion, and all those that need the loop's results.
        List<Task> passed = new ArrayList<>();
        Set<Task> waiting = new HashSet<>();
        boolean fused = false;
        for (Task task : later) {
            List<Wire> results = task.results();
            if (task instanceof Loop second && second.isForall() && NestPair.fuse(nest, second, dependent)) {
                passed.stream().filter(other -> !waiting.contains(other)).forEach(tasks::add);
                passed.retainAll(waiting);
                dependent.addAll(results);
                fused = true;
            } else {
                passed.add(task);
                Set<Wire> read =
                        reads.computeIfAbsent(task, unused -> task.imports().keySet());
                if (read.stream().anyMatch(dependent::contains)) {
                    waiting.add(task);
                    dependent.addAll(results);
                }
            }
        }
        tasks.add(first);
        tasks.addAll(passed);
        return fused;
    }
}
