package ropewalk.codegen.procedure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.CompileError;
import ropewalk.types.Type;

/**
 * Turns steps into statements. Cells and invocations stay in the expressions, a store becomes a {@link Primitive#WRITE},
 * and a call or an array's declaration keeps its source's meaning. The loop IR has no jumps, so a jump sets a variable to
 * its label's number, and what lies on the way to the label is skipped.
 */
public final class StepLowering {
    private final Variable jump = new Variable("jump", Type.Scalar.INTEGER);
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Function<Step, List<Statement>> others;

    private StepLowering(List<Step> steps, Function<Step, List<Statement>> others) {
        this.others = others;
        targetsOf(steps).forEach(label -> numbers.put(label, numbers.size() + 1));
    }

    /**
     * Lowers steps that no jump enters or leaves, and that neither return nor print. A variable that the result
     * introduces is new each time, but for those that the steps declare, local counters included.
     */
    public static List<Statement> lower(List<Step> steps) {
        return lower(steps, step -> {
            throw new CompileError(step.span(), "this statement cannot be translated");
        });
    }

    /** The function lowers what this cannot: each return, stop, print and opaque step. */
    static List<Statement> lower(List<Step> steps, Function<Step, List<Statement>> others) {
        StepLowering lowering = new StepLowering(steps, others);
        List<Statement> out = new ArrayList<>();
        if (!lowering.numbers.isEmpty()) {
            out.add(new Statement.Declare(lowering.jump));
            out.add(lowering.setJump(0));
        }
        out.addAll(lowering.block(steps));
        return out;
    }

    public static Statement assignment(Expr target, Expr value) {
        return target instanceof Variable scalar
                ? new Statement.Assign(scalar, value)
                : new Statement.Perform(new Expr.Apply(
                        Primitive.WRITE, List.of(target, value), Type.Scalar.NULL, ((Expr.Apply) target).span()));
    }

    private static Set<String> targetsOf(List<Step> steps) {
        return new LinkedHashSet<>(Steps.jumps(steps));
    }

    /** Those that something jumps to. */
    private Set<String> labelsOf(List<Step> steps) {
        Set<String> labels = Steps.labels(steps);
        labels.retainAll(numbers.keySet());
        return labels;
    }

    private List<Statement> block(List<Step> written) {
        List<Step> steps = unmarked(written);
        Set<String> labels = labelsOf(steps);
        Set<String> targets = targetsOf(steps);
        if (labels.isEmpty() && targets.isEmpty()) {
            return steps.stream().flatMap(step -> step(step).stream()).toList();
        }
        List<Statement> out = new ArrayList<>();
        steps.stream().filter(StepLowering::declaresScalar).forEach(step -> out.addAll(step(step)));
        List<Step> rest = steps.stream().filter(step -> !declaresScalar(step)).toList();
        Set<String> backward = backwardTargets(rest);
        List<Statement> pass = guarded(rest, !labels.isEmpty());
        out.addAll(
                backward.isEmpty()
                        ? pass
                        : List.of(new Statement.While(
                                pass, seeks(backward), List.of(), rest.get(0).span())));
        return out;
    }

    private static List<Step> unmarked(List<Step> steps) {
        return steps.stream()
                .flatMap(
                        step -> (step instanceof Step.Marked marked ? unmarked(marked.body()) : List.of(step)).stream())
                .toList();
    }

    private static boolean declaresScalar(Step step) {
        return step instanceof Step.Declare declare && !(declare.variable().type() instanceof Type.Dense);
    }

    /** The labels that are sought from a step after their own, or from an if's other arm. */
    private Set<String> backwardTargets(List<Step> steps) {
        Set<String> passed = new LinkedHashSet<>();
        Set<String> backward = new LinkedHashSet<>();
        for (Step step : steps) {
            for (List<Step> block : step instanceof Step.Goto ? List.of(List.of(step)) : Steps.blocks(step)) {
                Set<String> leaving = targetsOf(block);
                leaving.removeAll(labelsOf(block));
                leaving.removeIf(label ->
                        !passed.contains(label) && !labelsOf(List.of(step)).contains(label));
                backward.addAll(leaving);
            }
            passed.addAll(labelsOf(List.of(step)));
        }
        return backward;
    }

    /** Lowers steps so that each runs only if no jump is under way, or if it holds the label that is sought. */
    private List<Statement> guarded(List<Step> steps, boolean jumping) {
        List<Statement> out = new ArrayList<>();
        List<Statement> run = new ArrayList<>();
        boolean mayBeJumping = jumping;
        for (int at = 0; at < steps.size(); at++) {
            Step step = steps.get(at);
            Set<String> inside = labelsOf(List.of(step));
            if (!inside.isEmpty() || step instanceof Step.Declare) {
                flush(run, mayBeJumping, out);
                if (step instanceof Step.Declare) {
                    // An array's extents are evaluated only if it is reached, and its scope is all the rest.
                    List<Step> rest = steps.subList(at + 1, steps.size());
                    List<Statement> scope = new ArrayList<>(step(step));
                    scope.addAll(guarded(rest, mayBeJumping));
                    out.addAll(
                            mayBeJumping ? List.of(when(Exprs.or(isRunning(), seeks(labelsOf(rest))), scope)) : scope);
                    return out;
                }
                out.add(
                        step instanceof Step.Label
                                ? when(seeks(inside), List.of(setJump(0)))
                                : when(Exprs.or(isRunning(), seeks(inside)), step(step)));
                mayBeJumping = true;
            } else {
                run.addAll(step(step));
                if (!targetsOf(List.of(step)).isEmpty()) {
                    flush(run, mayBeJumping, out);
                    mayBeJumping = true;
                }
            }
        }
        flush(run, mayBeJumping, out);
        return out;
    }

    private void flush(List<Statement> run, boolean guard, List<Statement> out) {
        if (!run.isEmpty()) {
            out.addAll(guard ? List.of(when(isRunning(), List.copyOf(run))) : run);
        }
        run.clear();
    }

    private List<Statement> step(Step step) {
        if (step instanceof Step.Assign assign) {
            return List.of(assignment(assign.target(), assign.value()));
        } else if (step instanceof Step.Declare declare) {
            return List.of(new Statement.Declare(declare.variable()));
        } else if (step instanceof Step.If choice) {
            Expr condition = labelsOf(List.of(choice)).isEmpty()
                    ? choice.condition()
                    : Exprs.choose(isRunning(), choice.condition(), seeks(labelsOf(choice.then())));
            return List.of(new Statement.If(condition, block(choice.then()), block(choice.otherwise())));
        } else if (step instanceof Step.While loop) {
            return whileLoop(loop);
        } else if (step instanceof Step.Count loop) {
            return CountedLoops.lower(loop, block(loop.body()), leaves(loop.body()) ? isRunning() : Exprs.TRUE);
        } else if (step instanceof Step.Goto go) {
            return List.of(setJump(numbers.getOrDefault(go.label(), 0)));
        } else if (step instanceof Step.Call call) {
            return List.of(new Statement.Call(List.of(), call.procedure(), call.arguments(), call.span()));
        }
        return step instanceof Step.Label ? List.of() : others.apply(step);
    }

    private List<Statement> whileLoop(Step.While loop) {
        Set<String> inside = labelsOf(loop.body());
        Expr condition = inside.isEmpty() && !leaves(loop.body())
                ? loop.condition()
                : Exprs.choose(isRunning(), loop.condition(), seeks(inside));
        return List.of(new Statement.While(List.of(), condition, block(loop.body()), loop.span()));
    }

    private boolean leaves(List<Step> body) {
        return !labelsOf(body).containsAll(targetsOf(body));
    }

    private Expr isRunning() {
        return Exprs.equal(jump, Expr.Constant.of(0));
    }

    private Expr seeks(Set<String> labels) {
        return labels.stream()
                .map(label -> Exprs.equal(jump, Expr.Constant.of(numbers.getOrDefault(label, 0))))
                .reduce(Exprs.FALSE, Exprs::or);
    }

    private Statement setJump(int number) {
        return new Statement.Assign(jump, Expr.Constant.of(number));
    }

    private static Statement when(Expr condition, List<Statement> then) {
        return new Statement.If(condition, then, List.of());
    }
}
