package ropewalk.transform;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import ropewalk.choice.Transformation;
import ropewalk.flow.CallGraph;
import ropewalk.flow.FlowFaults;
import ropewalk.flow.FlowGraph;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.sets.BudgetExceeded;
import ropewalk.source.Edit;
import ropewalk.source.Source;
import ropewalk.transform.text.Splicer;
import ropewalk.transform.text.Unwritable;

/** Carries out one transformation on a file, if it is legal. */
public final class Transformer {
    private Transformer() {}

    public static Transformed apply(Unit unit, Transformation edit) {
        try {
            return new Transformed.Applied(
                    new Source(unit.source().name(), Splicer.apply(unit.source().text(), patches(unit, edit))));
        } catch (Refusal refusal) {
            return refusal.verdict();
        } catch (Unwritable e) {
            return new Refusal(String.valueOf(e.getMessage())).verdict();
        } catch (BudgetExceeded e) {
            return new Refusal("its dependences are too intricate to decide").verdict();
        }
    }

    private static List<Edit> patches(Unit unit, Transformation edit) {
        if (edit.kind() == Transformation.Kind.REMOVE_UNCALLED) {
            List<Edit> removals = new CallGraph(List.of(unit))
                    .uncalled().stream()
                            .filter(procedure -> procedure.span().source().equals(unit.source()))
                            .map(procedure -> Edit.removal(procedure.span()))
                            .toList();
            return orElse(removals, new Refusal("every routine is called"));
        }
        List<Refusal> refusals = new ArrayList<>();
        List<Change> changes = edit.kind().isLocal()
                ? List.of(local(
                        Spot.of(unit, edit)
                                .orElseThrow(() -> new Refusal(edit.procedure() + " no longer has that statement")),
                        edit))
                : unit.procedures().stream()
                        .filter(procedure -> procedure.span().source().equals(unit.source()))
                        .map(procedure -> new Change(
                                procedure,
                                edit.kind() == Transformation.Kind.PROPAGATE
                                        ? Forwarding.propagate(unit, procedure, refusals)
                                        : reachablePart(procedure)))
                        .toList();
        return orElse(
                changes.stream()
                        .flatMap(change ->
                                Splicer.patches(unit, change.procedure(), change.body(), change.added()).stream())
                        .toList(),
                refusals.stream().findFirst().orElse(new Refusal("it would change nothing")));
    }

    private static List<Edit> orElse(List<Edit> patches, Refusal refusal) {
        if (patches.isEmpty()) {
            throw refusal;
        }
        return patches;
    }

    private static Change local(Spot spot, Transformation edit) {
        return switch (edit.kind()) {
            case INTERCHANGE -> new Change(spot.procedure(), LoopTurns.interchange(spot, edit.trusting()));
            case REVERSE -> new Change(spot.procedure(), LoopTurns.reverse(spot, edit.trusting()));
            case SKEW -> new Change(spot.procedure(), LoopTurns.skew(spot, edit.factor()));
            case FUSE -> StatementMoves.fuse(spot, edit.trusting());
            case FISSION -> new Change(spot.procedure(), StatementMoves.fission(spot, edit.trusting()));
            case SWAP -> new Change(spot.procedure(), StatementMoves.swap(spot, edit.trusting()));
            case SUBSTITUTE -> new Change(spot.procedure(), Forwarding.substitute(spot));
            default -> Inlining.inline(spot);
        };
    }

    private static List<Step> reachablePart(Procedure procedure) {
        Set<Step> dead = Collections.newSetFromMap(new IdentityHashMap<>());
        FlowFaults.unreachable(new FlowGraph(procedure)).forEach(dead::addAll);
        return without(procedure.body(), dead);
    }

    private static List<Step> without(List<Step> steps, Set<Step> dead) {
        return steps.stream()
                .filter(step -> !dead.contains(step))
                .map(step -> Steps.withBlocks(step, block -> without(block, dead)))
                .toList();
    }
}
