package ropewalk.regions;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.scop.Scops;
import ropewalk.sets.Allowance;

/** Judges loops. */
public final class Verdicts {
    private Verdicts() {}

    /**
     * For every loop of a file, in the order of the source. One that is in none of the given regions, or inside one
     * instruction, is analysed by itself.
     */
    public static List<Verdict> of(Unit unit, List<Dependences> regions) {
        IdentityHashMap<Step, Verdict> known = new IdentityHashMap<>();
        for (Dependences region : regions) {
            region.scop().loops().forEach(loop -> known.put(loop.source(), of(region, loop)));
        }
        List<Verdict> verdicts = new ArrayList<>();
        for (Procedure procedure : unit.procedures()) {
            Steps.all(procedure.body())
                    .filter(step -> step instanceof Step.Count || step instanceof Step.While)
                    .forEach(loop -> {
                        if (!known.containsKey(loop)) {
                            judgeAlone(unit, procedure, loop, known);
                        }
                        verdicts.add(known.get(loop));
                    });
        }
        return List.copyOf(verdicts);
    }

    /** Where a loop uses up the budget, those inside it that are in no region do not get one each. */
    private static void judgeAlone(Unit unit, Procedure procedure, Step loop, IdentityHashMap<Step, Verdict> known) {
        Optional<Dependences> alone = loop instanceof Step.Count count
                ? Scops.alone(unit, procedure, count).map(Dependences::of)
                : Optional.empty();
        if (alone.isEmpty()) {
            known.put(
                    loop, new Verdict.Unanalysed(loop, Messages.sequential(loop, Scops.cause(unit, procedure, loop))));
        } else if (alone.get().isTractable()) {
            known.put(loop, of(alone.get(), alone.get().scop().loops().get(0)));
        } else {
            alone.get().scop().loops().forEach(inner -> known.computeIfAbsent(inner.source(), Verdicts::unjudged));
        }
    }

    public static Verdict of(Dependences dependences, ScopLoop loop) {
        return new Allowance(Allowance.STAGE / 4).payOr(() -> judge(dependences, loop), () -> unjudged(loop.source()));
    }

    private static Verdict unjudged(Step loop) {
        return new Verdict.Unanalysed(loop, Messages.sequential(loop, "its dependences are too intricate to analyse"));
    }

    private static Verdict judge(Dependences dependences, ScopLoop loop) {
        Scop scop = dependences.scop();
        Map<Variable, List<Dependence>> carried = dependences.direct().stream()
                .filter(dependence -> dependence.isCarriedBy(loop))
                .collect(Collectors.groupingBy(
                        dependence -> dependence.from().array(), LinkedHashMap::new, Collectors.toList()));
        if (carried.isEmpty()) {
            return new Verdict.Parallel(loop.source(), Messages.parallel(scop, loop, List.of(), List.of()));
        }
        List<PrivateCopy> privates = new ArrayList<>();
        List<Reduction> reductions = new ArrayList<>();
        List<Dependence> left = new ArrayList<>();
        carried.forEach((variable, its) -> Privatisation.of(dependences, loop, variable)
                .ifPresentOrElse(privates::add, () -> {
                    List<Reduction> found = Reductions.of(scop, loop, variable).stream()
                            .filter(reduction ->
                                    its.stream().anyMatch(dependence -> Reductions.covers(reduction, dependence)))
                            .toList();
                    reductions.addAll(found);
                    its.stream()
                            .filter(dependence ->
                                    found.stream().noneMatch(reduction -> Reductions.covers(reduction, dependence)))
                            .forEach(left::add);
                }));
        if (left.isEmpty()) {
            return new Verdict.Privatised(
                    loop.source(),
                    List.copyOf(privates),
                    List.copyOf(reductions),
                    Messages.parallel(scop, loop, privates, reductions));
        }
        Optional<List<Part>> parts =
                privates.stream().anyMatch(PrivateCopy::copyOut) ? Optional.empty() : Splitting.of(scop, loop, left);
        if (parts.isPresent()) {
            return new Verdict.Split(
                    loop.source(),
                    parts.get(),
                    List.copyOf(privates),
                    List.copyOf(reductions),
                    Messages.split(scop, loop, parts.get(), privates, reductions));
        }
        Witness witness = Witness.of(Collections.min(
                left,
                Comparator.comparing((Dependence dependence) -> !dependence.exact())
                        .thenComparing(Dependence::kind)));
        return new Verdict.Sequential(loop.source(), witness, Messages.sequential(scop, loop, witness));
    }
}
