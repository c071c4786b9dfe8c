package ropewalk.scop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;

/**
 * Prepares a region's steps. An integer scalar whose value is a formula in the counters and in what the region does not
 * write is replaced by that formula, even if it grows from one iteration to the next. Assignments that are then dead
 * go, as do declarations and the jumps that conditionals can replace.
 */
final class Substitution {
    private final Surroundings around;
    private final Uses uses;
    private final Set<Variable> written;
    private final List<String> jumps;
    private final Set<Variable> counters = new HashSet<>();
    private final IdentityHashMap<Step.Count, Step.Count> originals = new IdentityHashMap<>();
    private final List<Step> steps;
    private Map<Variable, Expr> known;

    Substitution(Surroundings around, List<Step> region) {
        this.around = around;
        uses = around.uses();
        written = uses.writes(region);
        jumps = new ArrayList<>(Steps.jumps(region));
        known = around.constantsBefore(region.get(0));
        known.keySet().retainAll(written);
        List<Step> substituted = block(region);
        Set<Variable> dead = new HashSet<>(written);
        dead.removeAll(uses.reads(substituted));
        dead.removeIf(variable -> !Exprs.isIntegral(variable.type()) || around.outlasts(variable, region));
        steps = prune(substituted, dead);
    }

    /** In these, a loop is local if nothing needs the value that it leaves in its counter. */
    List<Step> steps() {
        return steps;
    }

    /** The procedure's own loop for one of {@link #steps}. */
    Step.Count original(Step.Count loop) {
        return Objects.requireNonNull(originals.get(loop));
    }

    private List<Step> block(List<Step> block) {
        List<Step> result = new ArrayList<>();
        for (Step step : Jumps.structured(block, jumps)) {
            known.keySet().removeAll(uses.reachedByCalls(step, true));
            if (step instanceof Step.Declare declare) {
                known.remove(declare.variable());
            } else if (step instanceof Step.Marked marked) {
                result.addAll(block(marked.body()));
            } else {
                result.add(step(step));
            }
        }
        return List.copyOf(result);
    }

    private Step step(Step step) {
        if (step instanceof Step.Assign assign) {
            return assignment(assign);
        } else if (step instanceof Step.Count loop) {
            return count(loop);
        } else if (step instanceof Step.If choice) {
            Expr condition = substitute(choice.condition());
            Map<Variable, Expr> before = new HashMap<>(known);
            List<Step> then = block(choice.then());
            Map<Variable, Expr> afterThen = known;
            known = before;
            List<Step> otherwise = block(choice.otherwise());
            known.entrySet().retainAll(afterThen.entrySet());
            return new Step.If(condition, then, otherwise, step.span());
        } else if (!Steps.labels(List.of(step)).isEmpty()) {
            known.clear();
        }
        known.keySet().removeAll(uses.writes(List.of(step)));
        Map<Variable, Expr> throughout = new HashMap<>(known);
        Step rebuilt = Steps.rebuild(step, this::substitute, this::block);
        known = throughout;
        return rebuilt;
    }

    private Step assignment(Step.Assign assign) {
        Expr value = substitute(assign.value());
        Expr target = assign.target() instanceof Variable ? assign.target() : substitute(assign.target());
        if (target instanceof Variable scalar) {
            known.remove(scalar);
            if (isFormula(value)
                    && !around.unit().declarationOf(scalar).storage().narrows()) {
                known.put(scalar, value);
            }
        }
        return value.equals(assign.value()) && target.equals(assign.target())
                ? assign
                : new Step.Assign(target, value, assign.span());
    }

    private Step count(Step.Count loop) {
        Step.Count head = head(loop);
        Map<Variable, Expr> before = new HashMap<>(known);
        known.keySet().removeAll(uses.writes(List.of(loop)));
        Map<Variable, Expr> after = new HashMap<>(known);
        if (isRegular(head) && Steps.jumps(loop.body()).isEmpty()) {
            Map<Variable, Expr> inside = new HashMap<>();
            before.forEach((scalar, start) -> {
                Expr growth =
                        known.containsKey(scalar) || scalar.equals(loop.counter()) ? null : growth(scalar, loop.body());
                if (growth != null) {
                    inside.put(scalar, advanced(start, growth, Counts.iterationsBefore(head, loop.counter())));
                    after.put(scalar, advanced(start, growth, Counts.trips(head)));
                }
            });
            known.putAll(inside);
            after.put(loop.counter(), Counts.finalValue(head));
        }
        counters.add(loop.counter());
        Step.Count rebuilt = head.withBody(block(loop.body()));
        counters.remove(loop.counter());
        known = after;
        originals.put(rebuilt, loop);
        return rebuilt;
    }

    private Step.Count head(Step.Count loop) {
        return (Step.Count) Steps.rebuild(loop, this::substitute, body -> body);
    }

    private static Expr advanced(Expr start, Expr growth, Expr times) {
        return Exprs.cast(Exprs.add(start, Exprs.multiply(growth, times)), start.type());
    }

    /** How much the steps add to a scalar, if that is the same each time that they run. */
    private @Nullable Expr growth(Variable scalar, List<Step> block) {
        Expr total = Expr.Constant.of(0);
        for (Step step : block) {
            Expr part = uses.writes(List.of(step)).contains(scalar) ? growth(scalar, step) : Expr.Constant.of(0);
            if (part == null) {
                return null;
            }
            total = Exprs.add(total, part);
        }
        return total;
    }

    private @Nullable Expr growth(Variable scalar, Step step) {
        if (step instanceof Step.Count loop && !loop.counter().equals(scalar) && isRegular(head(loop))) {
            Expr each = growth(scalar, loop.body());
            return each == null ? null : Exprs.multiply(each, Counts.trips(head(loop)));
        } else if (step instanceof Step.Assign assign
                && assign.target().equals(scalar)
                && assign.value() instanceof Expr.Apply sum
                && (Exprs.is(sum, Primitive.ADD) || Exprs.is(sum, Primitive.SUBTRACT))) {
            boolean adds = Exprs.is(sum, Primitive.ADD);
            int own = sum.operands().indexOf(scalar);
            if (own == 0 || (own == 1 && adds)) {
                Expr term = substitute(sum.operand(1 - own));
                return !isFormula(term) ? null : adds ? term : Exprs.negate(term);
            }
        }
        return null;
    }

    private boolean isRegular(Step.Count loop) {
        return Counts.stride(loop).isPresent() && isFormula(loop.first()) && isFormula(loop.last());
    }

    /** The bound on its size keeps a chain of scalars from doubling it again and again. */
    private boolean isFormula(Expr value) {
        return Exprs.isIntegral(value.type())
                && Exprs.isHarmless(value)
                && Trees.subexpressions(value).count() <= 200
                && Trees.free(value).stream().allMatch(read -> counters.contains(read) || !written.contains(read));
    }

    private Expr substitute(Expr expression) {
        return known.isEmpty() ? expression : Trees.substitute(expression, known);
    }

    private List<Step> prune(List<Step> block, Set<Variable> dead) {
        List<Step> kept = new ArrayList<>();
        for (Step step : block) {
            if (step instanceof Step.Count loop) {
                Step.Count pruned = loop.withLocal(loop.local() || dead.contains(loop.counter()))
                        .withBody(prune(loop.body(), dead));
                originals.put(pruned, original(loop));
                kept.add(pruned);
            } else if (!(step instanceof Step.Assign assign)) {
                kept.add(Steps.withBlocks(step, inner -> prune(inner, dead)));
            } else if (!(assign.target() instanceof Variable scalar
                    && dead.contains(scalar)
                    && Exprs.isHarmless(assign.value()))) {
                kept.add(step);
            }
        }
        return List.copyOf(kept);
    }
}
