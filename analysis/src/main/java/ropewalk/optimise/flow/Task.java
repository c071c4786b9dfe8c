package ropewalk.optimise.flow;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import ropewalk.source.Span;

/** A node. Equal only to itself. */
public sealed interface Task permits Operation, Choice, Loop {
    Span span();

    /** All that the task reads, except through the tasks of its regions. */
    List<Use> uses();

    /** The wires that later tasks may read. */
    List<Wire> results();

    /** The wires that the task gives to its own regions. */
    List<Wire> locals();

    List<Region> regions();

    /** Visits this task and then all within it. */
    default void visit(Consumer<Task> visitor) {
        visitor.accept(this);
        regions().forEach(region -> region.visit(visitor));
    }

    /** The wires from outside that are read here at any depth, each with a use of it, named if one is. */
    default Map<Wire, Use> imports() {
        Map<Wire, Use> imports = new LinkedHashMap<>();
        visit(task -> {
            for (Use use : task.uses()) {
                if (use.literal() == null) {
                    imports.merge(use.wire(), use, (first, later) -> first.name() == null ? later : first);
                }
            }
        });
        visit(task -> {
            task.results().forEach(imports::remove);
            task.locals().forEach(imports::remove);
        });
        return imports;
    }
}
