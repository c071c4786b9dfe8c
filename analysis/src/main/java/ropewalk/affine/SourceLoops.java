package ropewalk.affine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Schedule.Role;

/** The loops as they are written, with the outermost that can be parallel handed to threads. */
public final class SourceLoops {
    private final Threads threads;

    private SourceLoops(Threads threads) {
        this.threads = threads;
    }

    public static Schedule of(Nest region, Threads threads) {
        return new SourceLoops(threads).siblings(region, 0, true);
    }

    /**
     * The way on for a strong component for which no row is found: the source's outermost loop that carries one of its
     * dependences. A cycle must come back through that loop, so all the statements are in it.
     */
    public static Schedule carrier(Nest component, Function<Nest, Schedule> body) {
        int depth = component.carryingDepth();
        Row row = Row.loop(component.statements(), depth);
        return component.loop(component.name(row), Role.POINT, Manner.SEQUENTIAL, body.apply(inside(component, depth)));
    }

    private static Nest inside(Nest nest, int depth) {
        return nest.keeping(edge -> edge.dependence().level() > depth).inside(Row.loop(nest.statements(), depth));
    }

    private Schedule siblings(Nest nest, int depth, boolean threadsFree) {
        Map<Integer, List<Statement>> groups = new TreeMap<>();
        for (Statement statement : nest.statements()) {
            groups.computeIfAbsent(statement.members().get(0).position().get(depth), position -> new ArrayList<>())
                    .add(statement);
        }
        List<Schedule> parts = new ArrayList<>();
        for (List<Statement> group : groups.values()) {
            Nest part = nest.only(group);
            parts.add(group.get(0).depth() == depth ? part.leaves() : loop(part, depth, threadsFree));
        }
        return Schedule.sequence(parts);
    }

    private Schedule loop(Nest nest, int depth, boolean threadsFree) {
        Row row = Row.loop(nest.statements(), depth);
        boolean independent = nest.isParallel(row);
        if (threadsFree && !independent) {
            Optional<Schedule> parallel = threads.released(nest, inner -> siblings(inner, depth + 1, false));
            if (parallel.isPresent()) {
                return parallel.get();
            }
        }
        Manner manner = !independent
                ? Manner.SEQUENTIAL
                : threadsFree && threads.pays(nest) ? Manner.PARALLEL : Manner.INDEPENDENT;
        if (manner == Manner.PARALLEL) {
            threads.say(nest, "the loop over " + nest.name(row) + " is parallel");
        }
        Schedule body = siblings(inside(nest, depth), depth + 1, threadsFree && !independent);
        return nest.loop(nest.name(row), Role.POINT, manner, body);
    }
}
