package ropewalk.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.dependence.Dependence;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.scop.Instruction;
import ropewalk.scop.ScopLoop;

/** Fusion, fission and the swap of two statements. Each gives its procedure's new body. */
final class StatementMoves {
    private StatementMoves() {}

    static Change fuse(Spot spot, boolean trusting) {
        Step.Count first = spot.loop();
        int next = nextOf(spot);
        if (!(spot.siblings().get(next) instanceof Step.Count second)) {
            throw new Refusal(
                    "the next statement is not a counted loop",
                    spot.siblings().get(next).span());
        }
        Legality legality = new Legality(spot, next + 1, trusting)
                .withLocalsOf(first.body())
                .withLocalsOf(second.body());
        ScopLoop loop = legality.regular(first);
        legality.regular(second);
        legality.requireCountersDead();
        if (!Exprs.same(first.first(), second.first())
                || !Exprs.same(first.last(), second.last())
                || !Exprs.same(first.step(), second.step())) {
            throw new Refusal("the two loops have different bounds", first.span(), second.span());
        } else if (!first.counter().equals(second.counter())
                && namesIn(second.body(), second.counter())
                        .contains(first.counter().name())) {
            throw new Refusal("the second loop has its own use for the name " + first.counter(), second.span());
        }
        legality.forbid(
                dependence -> dependence.source().sharedDepth(dependence.sink()) == 1,
                dependence -> Legality.backwards(dependence, loop));
        legality.forbidSharedScalars(first.body(), List.of(second));
        legality.forbidSharedScalars(second.body(), first.body());
        // The two bodies become one scope.
        Renaming renaming = new Renaming(spot.unit());
        renaming.put(second.counter(), first.counter());
        Set<String> taken = namesIn(first.body(), first.counter());
        Set<String> wanted = namesIn(second.body(), second.counter());
        renaming.renameLocals(first.body(), local -> wanted.contains(local.name()));
        renaming.renameLocals(second.body(), local -> taken.contains(local.name()));
        List<Step> body = new ArrayList<>(renaming.of(first.body()));
        body.addAll(renaming.of(second.body()));
        return new Change(spot.procedure(), spot.replacing(next + 1, List.of(first.withBody(body))), renaming.added());
    }

    private static Set<String> namesIn(List<Step> steps, Variable except) {
        return Steps.all(steps)
                .flatMap(step -> Stream.concat(
                        Steps.expressions(step).stream().flatMap(held -> Trees.free(held).stream()),
                        step instanceof Step.Count loop ? Stream.of(loop.counter()) : Stream.empty()))
                .filter(variable -> !variable.equals(except))
                .map(Variable::name)
                .collect(Collectors.toSet());
    }

    /** Splits the loop around a statement just before it. */
    static List<Step> fission(Spot spot, boolean trusting) {
        Spot around = spot.parent();
        int cut = spot.place();
        while (cut > 0
                && spot.siblings().get(cut - 1) instanceof Step.Declare declare
                && Legality.freeIn(List.of(spot.step())).contains(declare.variable())) {
            cut--;
        }
        if (around == null || !(around.step() instanceof Step.Count loop) || cut == 0) {
            throw new Refusal(
                    "it must be a statement of a counted loop's body, and not the first",
                    spot.step().span());
        }
        List<Step> early = loop.body().subList(0, cut);
        List<Step> late = loop.body().subList(cut, loop.body().size());
        requireNoJumpOut(early, around);
        requireNoJumpOut(late, around);
        Legality legality = new Legality(around, around.place() + 1, trusting);
        legality.regular(loop);
        int boundary = boundary(early, late);
        legality.forbidSharedScalars(early, late);
        legality.withLocalsOf(loop.body())
                .forbid(
                        dependence -> isFrom(boundary, dependence.source()) && !isFrom(boundary, dependence.sink()),
                        Dependence::pairs);
        legality.forbidSharedScalars(late, early);
        for (Step step : early) {
            if (step instanceof Step.Declare declare && Legality.freeIn(late).contains(declare.variable())) {
                throw new Refusal(
                        declare.variable() + " is declared in the first part and used in the second", step.span());
            }
        }
        return around.replacing(loop.withBody(early), loop.withBody(late));
    }

    static List<Step> swap(Spot spot, boolean trusting) {
        int next = nextOf(spot);
        List<Step> first = List.of(spot.step());
        List<Step> second = spot.siblings().subList(spot.place() + 1, next + 1);
        Legality legality = new Legality(spot, next + 1, trusting);
        requireNoJumpOut(first, spot);
        requireNoJumpOut(second, spot);
        legality.requireCountersDead();
        int boundary = boundary(first, second);
        legality.forbid(
                dependence -> !isFrom(boundary, dependence.source()) && isFrom(boundary, dependence.sink()),
                Dependence::pairs);
        legality.forbidSharedScalars(first, second);
        legality.forbidSharedScalars(second, first);
        return spot.replacing(
                next + 1, Stream.concat(second.stream(), first.stream()).toList());
    }

    /** The offset that tells the instructions of two neighbouring parts apart. */
    private static int boundary(List<Step> early, List<Step> late) {
        int boundary = Steps.all(late)
                .filter(step -> !(step instanceof Step.Label))
                .mapToInt(step -> step.span().start())
                .min()
                .orElseThrow();
        if (early.stream()
                .anyMatch(step -> !(step instanceof Step.Declare) && step.span().end() > boundary)) {
            throw new Refusal(
                    "the two parts come from one statement", late.get(0).span());
        }
        return boundary;
    }

    /** By the statement's own text, since that of an access may lie in a statement function. */
    private static boolean isFrom(int boundary, Instruction instruction) {
        return instruction.span().start() >= boundary;
    }

    private static void requireNoJumpOut(List<Step> steps, Spot spot) {
        Set<String> labels = Steps.labels(steps);
        Steps.all(steps, Step.Goto.class)
                .filter(jump -> !labels.contains(jump.label()))
                .findFirst()
                .ifPresent(jump -> {
                    throw Legality.secondEntry(jump, spot.unit());
                });
    }

    private static int nextOf(Spot spot) {
        int next = spot.place() + 1;
        while (next < spot.siblings().size()
                && (spot.siblings().get(next) instanceof Step.Label
                        || spot.siblings().get(next) instanceof Step.Declare)) {
            next++;
        }
        if (next == spot.siblings().size()) {
            throw new Refusal("no statement follows it", spot.step().span());
        }
        return next;
    }
}
