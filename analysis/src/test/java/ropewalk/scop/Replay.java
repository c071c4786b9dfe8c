package ropewalk.scop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ropewalk.execute.Arguments;
import ropewalk.execute.KernelInterpreter;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.Span;

/** Runs a region from its sets alone: each instance's body in the order of its position, then the epilogue. */
public final class Replay {
    private record Instance(Instruction instruction, List<Long> counters) {
        long[] time() {
            long[] time = new long[2 * counters.size() + 1];
            for (int place = 0; place < time.length; place++) {
                time[place] = place % 2 == 0
                        ? instruction.position().get(place / 2)
                        : counters.get(place / 2)
                                * Long.signum(instruction.loops().get(place / 2).stride());
            }
            return time;
        }
    }

    private Replay() {}

    /** The region's parameters must depend on nothing but the procedure's. */
    public static void assertSameResults(Scop scop, Map<String, Long> given) {
        Kernel kernel = Kernel.of(scop.unit(), scop.procedure());
        List<Step> replay = steps(scop, sizes(scop, given));
        Procedure replaced = scop.procedure().with(replace(scop.procedure().body(), scop.steps(), replay));
        var arguments = Arguments.generate(kernel, given, 1);
        assertThat(KernelInterpreter.run(
                        new Kernel(scop.unit(), replaced, kernel.inputs(), kernel.outputs(), false), arguments))
                .as("%s with %s", scop.unit().source().text(), given)
                .isEqualTo(KernelInterpreter.run(kernel, arguments));
    }

    public static Map<String, Long> sizes(Scop scop, Map<String, Long> given) {
        Map<Variable, Long> integers =
                Arguments.integers(Kernel.of(scop.unit(), scop.procedure()), given, Arguments.USUAL_SIZE);
        Map<String, Long> sizes = new HashMap<>();
        scop.parameters().forEach((name, value) -> {
            if (integers.keySet().containsAll(Trees.free(value))) {
                sizes.put(name, KernelInterpreter.evaluate(scop.unit(), value, integers));
            }
        });
        return sizes;
    }

    private static List<Step> steps(Scop scop, Map<String, Long> sizes) {
        List<Step> steps = new ArrayList<>();
        scop.memory().forEach((variable, memory) -> {
            if (memory.life() == Memory.Life.TEMPORARY) {
                steps.add(new Step.Declare(variable, Span.NONE));
            }
        });
        scop.instructions().stream()
                .flatMap(instruction -> instruction
                        .domain()
                        .bind(sizes)
                        .points()
                        .map(point -> new Instance(
                                instruction, Arrays.stream(point).boxed().toList())))
                .sorted(Comparator.comparing(Instance::time, Arrays::compare))
                .forEach(instance -> steps.addAll(run(instance)));
        steps.addAll(scop.epilogue());
        return steps;
    }

    private static List<Step> run(Instance instance) {
        Map<Variable, Expr> values = new HashMap<>();
        for (ScopLoop loop : instance.instruction().loops()) {
            Variable counter = loop.source().counter();
            values.put(
                    counter, Exprs.constant(counter.type(), instance.counters().get(loop.depth())));
        }
        return List.of(
                new Step.If(Exprs.TRUE, substitute(instance.instruction().body(), values), List.of(), Span.NONE));
    }

    private static List<Step> substitute(List<Step> block, Map<Variable, Expr> values) {
        return block.stream()
                .map(step ->
                        Steps.rebuild(step, held -> Trees.substitute(held, values), inner -> substitute(inner, values)))
                .toList();
    }

    private static List<Step> replace(List<Step> block, List<Step> region, List<Step> replay) {
        List<Step> result = new ArrayList<>();
        for (Step step : block) {
            if (step.equals(region.get(0))) {
                result.addAll(replay);
            } else if (!region.contains(step)) {
                result.add(Steps.withBlocks(step, inner -> replace(inner, region, replay)));
            }
        }
        return result;
    }
}
