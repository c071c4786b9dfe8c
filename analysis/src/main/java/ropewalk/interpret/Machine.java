package ropewalk.interpret;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.source.Span;

/** The state of one run: the functions prepared so far, the depth of calls, and the counts of iterations. */
final class Machine {
    private static final int DEEPEST_RECURSION = 500_000;

    /** A function ready to run. Its parameters are the first slots of its frame. */
    private record Routine(Block body, List<Input> results, int slots) {}

    private final If1Module module;
    private final Map<String, Routine> routines = new HashMap<>();
    private final Map<Span, Long> forallIterations = new HashMap<>();
    private int depth;

    Machine(If1Module module) {
        this.module = module;
    }

    If1Module module() {
        return module;
    }

    Execution run(If1Function entry, List<Value> arguments) {
        Value[] results = call(entry, arguments.toArray(Value[]::new), entry.span());
        return new Execution(List.of(results), Map.copyOf(forallIterations));
    }

    Value[] call(If1Function function, Value[] arguments, Span site) {
        checkInterrupt();
        if (++depth > DEEPEST_RECURSION) {
            throw tooDeep(site);
        }
        Routine routine = routines.computeIfAbsent(function.name(), unused -> prepare(function));
        Value[] frame = Arrays.copyOf(arguments, routine.slots());
        try {
            routine.body().run(frame);
        } catch (StackOverflowError e) {
            throw tooDeep(site);
        }
        depth--;
        return Input.read(routine.results(), frame);
    }

    void countIterations(Span forall, long iterations) {
        forallIterations.merge(forall, iterations, Long::sum);
    }

    static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    private static ProgramFault tooDeep(Span site) {
        return new ProgramFault(site, "the recursion is too deep: does it ever end?");
    }

    private Routine prepare(If1Function function) {
        Preparer preparer = new Preparer(this);
        Map<Integer, Input> parameters = new HashMap<>();
        for (int port = 1; port <= function.signature().parameters().size(); port++) {
            parameters.put(port, preparer.newSlot());
        }
        Block body = preparer.block(function.body(), parameters, function.span());
        return new Routine(body, body.results(), preparer.slots());
    }
}
