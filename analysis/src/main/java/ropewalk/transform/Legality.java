package ropewalk.transform;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.flow.FlowGraph;
import ropewalk.flow.Headings;
import ropewalk.ir.Expr;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;
import ropewalk.procedure.Wording;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.scop.Scops;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Relation;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The dependences of a few neighbouring statements, and the refusals that follow from them. */
final class Legality {
    /** The pairs of a dependence that a transformation would turn round. */
    interface Reversal {
        Relation of(Dependence dependence);
    }

    private final Scop scop;
    private final boolean trusting;
    /** Their copies are each iteration's own. */
    private final Set<Variable> locals = new HashSet<>();

    /** The statements are those from a spot up to {@code end}. They are put in a loop that runs once, which is level 0. */
    Legality(Spot spot, int end, boolean trusting) {
        List<Step> steps = spot.siblings().subList(spot.place(), end);
        requireOneEntry(new FlowGraph(spot.procedure()).fragment(steps), spot.unit());
        Variable once = new Variable(".once", Type.Scalar.INTEGER);
        Expr one = Expr.Constant.of(1);
        Step wrapper = new Step.Count(
                once,
                one,
                one,
                one,
                Step.Direction.UP,
                true,
                List.copyOf(steps),
                spot.step().span());

        this.scop = Scops.around(
                spot.unit().declaring(List.of(Declaration.local(once, Storage.INT32, Span.NONE))),
                spot.procedure().with(spot.replacing(end, List.of(wrapper))),
                wrapper,
                obstacle -> new Refusal(
                        "its dependences are unknown, as " + obstacle,
                        spot.step().span()));
        this.trusting = trusting;
    }

    private static void requireOneEntry(FlowGraph.Fragment fragment, Unit unit) {
        int first =
                fragment.nodes().stream().mapToInt(FlowGraph.Node::number).min().orElse(0);
        for (FlowGraph.Edge entry : fragment.entries()) {
            if (entry.to().number() != first) {
                throw secondEntry(entry.from().statement().orElseThrow(), unit);
            }
        }
    }

    static Refusal secondEntry(Step jump, Unit unit) {
        return new Refusal(
                "'" + Headings.of(jump, unit) + "' on line " + jump.span().line() + " makes a second entry",
                jump.span());
    }

    /** Leaves out the dependences through what these steps declare. */
    Legality withLocalsOf(List<Step> steps) {
        locals.addAll(Steps.declared(steps));
        return this;
    }

    ScopLoop regular(Step.Count loop) {
        return scop.loops().stream()
                .filter(candidate ->
                        candidate.depth() > 0 && candidate.source().span().equals(loop.span()))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Wording.loop(loop) + " does not have affine bounds and a constant step, or computes nothing",
                        loop.span()));
    }

    /** A loop that runs another way leaves another value in its counter. */
    void requireCountersDead() {
        if (!scop.epilogue().isEmpty()) {
            throw new Refusal("a counter's last value is read after the loop", scop.span());
        }
    }

    /** The pairs in which the sink's counter of a loop comes before the source's. */
    static Relation backwards(Dependence dependence, ScopLoop loop) {
        Relation pairs = dependence.pairs();
        Affine advance = pairs.distance(loop.depth());
        return pairs.intersect(List.of(Constraint.atMost(advance.times(Long.signum(loop.stride())), Affine.of(-1))));
    }

    void forbid(Predicate<Dependence> concerned, Reversal reversal) {
        for (Dependence dependence : Dependences.of(scop).memoryBased()) {
            if (!locals.contains(dependence.from().array()) && concerned.test(dependence)) {
                reversal.of(dependence).sample().ifPresent(pair -> {
                    throw new Refusal(new Transformed.Refused(
                            reason(dependence, pair),
                            List.of(dependence.from().span(), dependence.to().span()),
                            Optional.of(dependence),
                            false));
                });
            }
        }
        if (!trusting && !(scop.overlaps().isEmpty() && scop.assumptions().isEmpty())) {
            String doubt = scop.overlaps().isEmpty()
                    ? "it is right only if " + Wording.of(scop.assumptions().get(0), scop.unit())
                    : scop.overlaps().get(0).written() + " and "
                            + scop.overlaps().get(0).other() + " may overlap, as they are not restrict";
            throw new Refusal(new Transformed.Refused(doubt, List.of(), Optional.empty(), true));
        }
    }

    private static String reason(Dependence dependence, Map<String, Long> pair) {
        Relation pairs = dependence.pairs();
        return "it would reverse " + (dependence.exact() ? "the " : "a possible ")
                + dependence.kind().name().toLowerCase(Locale.ROOT)
                + " dependence from " + dependence.from().text() + instance(dependence.source(), pairs.inputs(), pair)
                + " to " + dependence.to().text() + instance(dependence.sink(), pairs.outputs(), pair);
    }

    private static String instance(Instruction instruction, List<String> dimensions, Map<String, Long> pair) {
        StringJoiner counters = new StringJoiner(", ", " at (", ")")
                .setEmptyValue(" on line " + instruction.span().line());
        for (int level = 1; level < instruction.depth(); level++) {
            counters.add(instruction.loops().get(level).name() + "=" + pair.get(dimensions.get(level)));
        }
        return counters.toString();
    }

    /** The sets see through a scalar that is affine in the counters, and through what a loop leaves in its counter. But the statements that set and read it must stay in order. */
    void forbidSharedScalars(List<Step> writing, List<Step> other) {
        Set<Variable> mentioned = freeIn(other);
        Steps.all(writing).forEach(step -> {
            Expr target = step instanceof Step.Assign assign
                    ? assign.target()
                    : step instanceof Step.Count loop && !loop.local() ? loop.counter() : null;
            if (target instanceof Variable scalar && !locals.contains(scalar) && mentioned.contains(scalar)) {
                throw new Refusal(
                        "it would reverse a dependence through " + scalar + ", which line "
                                + step.span().line() + " sets",
                        step.span());
            }
        });
    }

    /** What steps read or write, but for a counter inside its own loop. */
    static Set<Variable> freeIn(List<Step> steps) {
        Set<Variable> free = new HashSet<>();
        for (Step step : steps) {
            Steps.expressions(step).forEach(held -> free.addAll(Trees.free(held)));
            for (List<Step> block : Steps.blocks(step)) {
                Set<Variable> inner = freeIn(block);
                if (step instanceof Step.Count loop) {
                    inner.remove(loop.counter());
                }
                free.addAll(inner);
            }
        }
        return free;
    }
}
