package ropewalk.optimise.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Tasks in an order in which they can run, and the values that they give. Passes change both lists. */
public final class Region {
    private final List<Task> tasks = new ArrayList<>();
    private final List<Use> outputs = new ArrayList<>();

    public List<Task> tasks() {
        return tasks;
    }

    public List<Use> outputs() {
        return outputs;
    }

    /** Empties the region, so that a pass can fill it again, and returns what it held. */
    public List<Task> takeTasks() {
        List<Task> taken = List.copyOf(tasks);
        tasks.clear();
        return taken;
    }

    /** Makes the region's outputs stand for the results of a task, and returns the tasks that are to replace it. */
    public List<Task> standingFor(Task replaced) {
        for (int i = 0; i < outputs.size(); i++) {
            replaced.results().get(i).replaceBy(outputs.get(i));
        }
        return tasks;
    }

    /** Visits the tasks at any depth, each before those that it holds. */
    public void visit(Consumer<Task> visitor) {
        tasks.forEach(task -> task.visit(visitor));
    }

    public List<Task> allTasks() {
        List<Task> all = new ArrayList<>();
        visit(all::add);
        return all;
    }

    /** Applies a pass to the regions within this one, innermost first, and then to this one. */
    public void innermostFirst(Consumer<Region> pass) {
        tasks.forEach(task -> task.regions().forEach(region -> region.innermostFirst(pass)));
        pass.accept(this);
    }
}
