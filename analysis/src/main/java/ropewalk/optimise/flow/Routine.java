package ropewalk.optimise.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.types.Type;

/** The body of a function, with the wires of its parameters. */
public record Routine(List<Wire> parameters, Region body) {
    /** A fresh copy of a valid function. */
    public static Routine of(If1Function function) {
        Routine routine = new Routine(new ArrayList<>(), new Region());
        Map<Integer, Use> boundary = new HashMap<>();
        for (Type type : function.signature().parameters()) {
            Wire parameter = new Wire();
            routine.parameters.add(parameter);
            boundary.put(routine.parameters.size(), new Use(parameter, type, null));
        }
        FromGraph.fill(routine.body, function.body(), boundary, function.span());
        return routine;
    }

    public Graph toGraph() {
        return ToGraph.function(this);
    }
}
