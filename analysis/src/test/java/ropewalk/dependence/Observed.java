package ropewalk.dependence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import ropewalk.execute.Arguments;
import ropewalk.execute.KernelInterpreter;
import ropewalk.execute.Observer;
import ropewalk.ir.Variable;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Step;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;

/** What a region is seen to read and write when the interpreter runs the source, and the dependences that follow. */
public final class Observed implements Observer {
    public record Instance(Instruction instruction, List<Long> counters) {}

    public record Element(Variable array, List<Long> subscripts) {}

    public record Event(Instance instance, Element element, boolean writes) {}

    public record Pair(Dependence.Kind kind, Variable array, Instance source, Instance sink) {
        /** By a loop that must be around both. */
        public boolean isCarriedBy(ScopLoop loop) {
            int depth = loop.depth();
            return source.instruction().isIn(loop)
                    && sink.instruction().isIn(loop)
                    && source.counters()
                            .subList(0, depth)
                            .equals(sink.counters().subList(0, depth))
                    && !source.counters().get(depth).equals(sink.counters().get(depth));
        }
    }

    private final Scop scop;
    private final Set<Event> events = new LinkedHashSet<>();
    private @Nullable Instance running;

    public Observed(Scop scop, Map<String, Long> given) {
        this.scop = scop;
        Kernel kernel = Kernel.of(scop.unit(), scop.procedure());
        KernelInterpreter.run(kernel, Arguments.generate(kernel, given, 1), this);
    }

    @Override
    public void step(Step step, ToLongFunction<Variable> integers) {
        running = scop.instructions().stream()
                .filter(instruction -> instruction.span().contains(step.span()))
                .filter(instruction -> !(step instanceof Step.Label))
                .findFirst()
                .map(instruction -> new Instance(
                        instruction,
                        instruction.loops().stream()
                                .map(loop -> integers.applyAsLong(loop.source().counter()))
                                .toList()))
                .orElse(null);
    }

    @Override
    public void access(Variable variable, long[] subscripts, boolean writes) {
        Element element = new Element(variable, boxed(subscripts));
        if (running != null
                && scop.memory().containsKey(variable)
                && !events.contains(new Event(running, element, true))) {
            events.add(new Event(running, element, writes));
        }
    }

    /** In order, without what an instance does to an element once it has written it. */
    public Set<Event> events() {
        return events;
    }

    public Set<Pair> memoryBased() {
        Set<Pair> pairs = new HashSet<>();
        Map<Element, List<Event>> histories = new HashMap<>();
        for (Event event : events) {
            List<Event> history = histories.computeIfAbsent(event.element(), element -> new ArrayList<>());
            for (Event earlier : history) {
                if ((earlier.writes() || event.writes()) && !earlier.instance().equals(event.instance())) {
                    pairs.add(pair(earlier, event));
                }
            }
            history.add(event);
        }
        return pairs;
    }

    public Set<Pair> valueBased() {
        Set<Pair> pairs = new HashSet<>();
        Map<Element, Event> last = new HashMap<>();
        for (Event event : events) {
            if (event.writes()) {
                last.put(event.element(), event);
            } else if (last.containsKey(event.element())) {
                pairs.add(pair(last.get(event.element()), event));
            }
        }
        return pairs;
    }

    private static Pair pair(Event earlier, Event later) {
        Dependence.Kind kind = !earlier.writes()
                ? Dependence.Kind.ANTI
                : later.writes() ? Dependence.Kind.OUTPUT : Dependence.Kind.FLOW;
        return new Pair(kind, earlier.element().array(), earlier.instance(), later.instance());
    }

    /** The pairs that symbolic dependences have at some sizes. */
    public static Set<Pair> listed(List<Dependence> dependences, Map<String, Long> sizes) {
        Set<Pair> pairs = new HashSet<>();
        for (Dependence dependence : dependences) {
            int split = dependence.source().depth();
            dependence
                    .pairs()
                    .pairs()
                    .bind(sizes)
                    .points()
                    .map(Observed::boxed)
                    .forEach(point -> pairs.add(new Pair(
                            dependence.kind(),
                            dependence.from().array(),
                            new Instance(dependence.source(), point.subList(0, split)),
                            new Instance(dependence.sink(), point.subList(split, point.size())))));
        }
        return pairs;
    }

    public static List<Long> boxed(long[] values) {
        return Arrays.stream(values).boxed().toList();
    }
}
