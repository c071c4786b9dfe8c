package ropewalk.transform;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import ropewalk.dependence.Dependence;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Trees;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.scop.Scops;
import ropewalk.scop.SetExprs;
import ropewalk.sets.Bound;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;
import ropewalk.types.Type;

/** The unimodular transformations: interchange, reversal and skewing. Each gives its procedure's new body. */
final class LoopTurns {
    private LoopTurns() {}

    static List<Step> interchange(Spot spot, boolean trusting) {
        Step.Count outer = spot.loop();
        List<Step> inside = outer.body().stream()
                .filter(step -> !(step instanceof Step.Label))
                .toList();
        if (inside.size() != 1 || !(inside.get(0) instanceof Step.Count inner)) {
            throw new Refusal("its body is not just one loop: split it first", outer.span());
        }
        Legality legality = new Legality(spot, spot.place() + 1, trusting).withLocalsOf(inner.body());
        ScopLoop first = legality.regular(outer);
        ScopLoop second = legality.regular(inner);
        legality.requireCountersDead();
        legality.forbid(
                dependence -> dependence.level() == first.depth(),
                dependence -> Legality.backwards(dependence, second));
        legality.forbidSharedScalars(inner.body(), inner.body());
        if (Steps.expressions(inner).stream().noneMatch(bound -> Trees.reads(bound, Set.of(outer.counter())))) {
            return spot.replacing(inner.withBody(List.of(outer.withBody(inner.body()))));
        }
        Scop hull = hull(spot, outer, inner);
        IntegerSet domain = hull.instructions().get(0).domain();
        LoopTree tree = LoopGenerator.scan(domain.project(
                        List.of(domain.dimensions().get(1), domain.dimensions().get(0)))
                .coalesce());
        Map<String, Expr> values = new HashMap<>(hull.parameters());
        Expr runs = tree instanceof LoopTree.Guard guard
                ? SetExprs.holds(IntegerSet.of(List.of(), List.of(), guard.conditions()), values)
                : Exprs.TRUE;
        LoopTree.Loop across = loopOf(tree instanceof LoopTree.Guard guard ? guard.body() : tree, inner);
        LoopTree.Loop along = loopOf(across.body(), outer);
        values.put(across.variable(), inner.counter());
        Step nest = bounded(
                widened(inner, spot),
                across,
                values,
                List.of(bounded(widened(outer, spot), along, values, inner.body())));
        return spot.replacing(
                runs.equals(Exprs.TRUE) ? nest : new Step.If(runs, List.of(nest), List.of(), outer.span()));
    }

    /** The two loops around one plain statement, whose domain is then theirs. */
    private static Scop hull(Spot spot, Step.Count outer, Step.Count inner) {
        Step.Assign sample = Steps.all(inner.body())
                .flatMap(step -> step instanceof Step.Assign assign && assign.target() instanceof Expr.Apply
                        ? Stream.of(assign)
                        : Stream.empty())
                .findFirst()
                .orElseThrow(() -> new Refusal("it writes no array", outer.span()));
        Expr corner = Rewrite.operands(
                sample.target(), operand -> operand.type() instanceof Type.Dense ? operand : Expr.Constant.of(0));
        Step nest = outer.withBody(List.of(inner.withBody(List.of(new Step.Assign(corner, corner, sample.span())))));
        return Scops.around(
                spot.unit(),
                spot.procedure().with(spot.replacing(nest)),
                nest,
                obstacle -> new Refusal(obstacle, outer.span()));
    }

    private static LoopTree.Loop loopOf(LoopTree tree, Step.Count source) {
        if (tree instanceof LoopTree.Loop loop
                && loop.step() == 1
                && Math.abs(Exprs.valueOf(source.step()).orElse(0)) == 1) {
            return loop;
        }
        throw new Refusal(
                "the new bounds of " + source.counter() + " would need a test, or it has a stride", source.span());
    }

    /** A bound that would need a division becomes a test in the body, which reads more plainly and stays affine. */
    private static Step.Count bounded(
            Step.Count loop, LoopTree.Loop bounds, Map<String, Expr> values, List<Step> body) {
        Expr low = whole(bounds.lower(), values, Exprs::maximum, loop);
        Expr high = whole(bounds.upper(), values, Exprs::minimum, loop);
        Function<Bound, Expr> scaled =
                bound -> Exprs.multiply(Exprs.constant(loop.counter().type(), bound.denominator()), loop.counter());
        Expr test = Stream.concat(
                        bounds.lower().stream()
                                .filter(bound -> bound.denominator() > 1)
                                .map(bound ->
                                        Exprs.lessEqual(SetExprs.of(bound.numerator(), values), scaled.apply(bound))),
                        bounds.upper().stream()
                                .filter(bound -> bound.denominator() > 1)
                                .map(bound ->
                                        Exprs.lessEqual(scaled.apply(bound), SetExprs.of(bound.numerator(), values))))
                .reduce(Exprs.TRUE, Exprs::and);
        return (Exprs.valueOf(loop.step()).orElse(0) > 0 ? loop.withBounds(low, high) : loop.withBounds(high, low))
                .withBody(test.equals(Exprs.TRUE) ? body : List.of(new Step.If(test, body, List.of(), loop.span())));
    }

    private static Expr whole(
            List<Bound> bounds, Map<String, Expr> values, BinaryOperator<Expr> tighter, Step.Count loop) {
        return bounds.stream()
                .filter(bound -> bound.denominator() == 1)
                .map(bound -> SetExprs.of(bound.numerator(), values))
                .reduce(tighter)
                .orElseThrow(() ->
                        new Refusal("the new bounds of " + loop.counter() + " would need a division", loop.span()));
    }

    static List<Step> reverse(Spot spot, boolean trusting) {
        Step.Count loop = spot.loop();
        Legality legality = new Legality(spot, spot.place() + 1, trusting).withLocalsOf(loop.body());
        ScopLoop regular = legality.regular(loop);
        legality.requireCountersDead();
        legality.forbid(
                dependence -> dependence.level() == regular.depth() && dependence.isCarried(), Dependence::pairs);
        legality.forbidSharedScalars(loop.body(), loop.body());
        Expr end = loop.last();
        if (Math.abs(regular.stride()) != 1) {
            // Truncation makes this right for a loop that never runs, too.
            Expr span = Exprs.add(Exprs.subtract(loop.last(), loop.first()), loop.step());
            Expr trips = Expr.Apply.of(Primitive.DIVIDE, span.type(), span, Exprs.cast(loop.step(), span.type()));
            end = Exprs.add(loop.first(), Exprs.multiply(Exprs.add(trips, -1), loop.step()));
        }
        return spot.replacing(new Step.Count(
                loop.counter(),
                end,
                loop.first(),
                Exprs.negate(loop.step()),
                regular.stride() > 0 ? Step.Direction.DOWN : Step.Direction.UP,
                widened(loop, spot).local(),
                loop.body(),
                loop.span()));
    }

    /** The instances keep their order, so no dependence can forbid it. */
    static List<Step> skew(Spot spot, int factor) {
        Step.Count loop = spot.loop();
        Spot around = spot.parent();
        while (around != null && !(around.step() instanceof Step.Count)) {
            around = around.parent();
        }
        if (around == null) {
            throw new Refusal("there is no counted loop around it", loop.span());
        }
        Legality legality = new Legality(spot, spot.place() + 1, true);
        legality.regular(loop);
        legality.requireCountersDead();
        if (spot.unit().source().language().isFortran() && isNarrow(loop, spot)) {
            throw new Refusal("its counter may be too small for its new values", loop.span());
        }
        Expr shift = Exprs.cast(
                Exprs.multiply(Expr.Constant.of(Math.abs(factor)), around.loop().counter()),
                loop.counter().type());
        BinaryOperator<Expr> forth = factor > 0 ? Exprs::add : Exprs::subtract;
        BinaryOperator<Expr> back = factor > 0 ? Exprs::subtract : Exprs::add;
        return spot.replacing(widened(loop, spot)
                .withBounds(forth.apply(loop.first(), shift), forth.apply(loop.last(), shift))
                .withBody(Substitutes.in(loop.body(), Map.of(loop.counter(), back.apply(loop.counter(), shift)))));
    }

    /** A narrow or unsigned counter might wrap on its way past a new bound, so in C the loop declares a wider one. */
    private static Step.Count widened(Step.Count loop, Spot spot) {
        return loop.withLocal(loop.local() || isNarrow(loop, spot));
    }

    private static boolean isNarrow(Step.Count loop, Spot spot) {
        return spot.unit().declarationOf(loop.counter()).storage().narrows();
    }
}
