package ropewalk.spread;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.choice.Pins;
import ropewalk.ir.Variable;
import ropewalk.mapping.Mapping;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Steps;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Condition;

/** Makes the distribution of one schedule. Its mappings are the user's, or else blocks. */
final class Derivation {
    private Derivation() {}

    /** A wavefront i + j whose parallel loop is over j has virtual processors along j, or if {@code across} along i. */
    static Distribution of(Scheduled scheduled, DataFlow flow, Pins pins, boolean across) {
        requirePortable(flow.scop());
        List<Course> courses = Phasing.of(scheduled.tree(), flow, pins, across);
        List<Phase> phases = Course.phases(courses).toList();
        if (phases.stream().noneMatch(Phase::isSpread)) {
            throw new Unspreadable("no loop is parallel");
        }
        phases.stream().filter(Phase::isWalk).forEach(Derivation::requireKnownWrites);
        Transfers transfers = new Transfers(flow, phases);
        Map<Phase, Distribution.Step> steps = new LinkedHashMap<>();
        transfers.holders().forEach((phase, runners) -> {
            List<Distribution.Total> totals = phase.reductions().stream()
                    .map(reduction -> new Distribution.Total(reduction, Reductions.total(reduction, phase, flow)))
                    .toList();
            steps.put(phase, new Distribution.Step(runners, totals, transfers.after(phase)));
        });
        return new Distribution(
                scheduled,
                flow.scop(),
                courses,
                templates(transfers.holders(), pins),
                steps,
                transfers.scatter(),
                transfers.gather(),
                liveIn(flow));
    }

    /** Other ranks have nothing but what they are sent. */
    private static void requirePortable(Scop scop) {
        scop.memory().forEach((variable, memory) -> {
            if (memory.declaration().order() == Declaration.Order.ROW_POINTERS) {
                throw new Unspreadable("the rows of " + variable.name() + " are reached through pointers");
            }
        });
        Effects effects = new Effects(scop.unit());
        scop.instructions().stream()
                .flatMap(instruction -> Steps.all(instruction.body()))
                .flatMap(Steps::calls)
                .flatMap(call -> scop.unit().procedure(call.procedure()).stream())
                .forEach(callee -> effects.globalsOf(callee).forEach(global -> {
                    throw new Unspreadable(callee.name() + " uses the global "
                            + global.variable().name());
                }));
    }

    private static void requireKnownWrites(Phase walk) {
        walk.placements().stream()
                .flatMap(placement -> placement.instruction().accesses().stream())
                .filter(access -> access.writes()
                        && (!access.certain() || access.subscripts().isEmpty()))
                .forEach(access -> {
                    throw new Unspreadable("it is not known which elements a slice writes by " + access.text());
                });
    }

    private static List<Processors> templates(Map<Phase, Holder> holders, Pins pins) {
        Map<Holder, Condition> busy = new LinkedHashMap<>();
        holders.forEach((phase, holder) -> {
            if (phase.isSpread()) {
                busy.merge(holder, phase.busy().exists(Axes.TIME.names(phase.depth())), Condition::or);
            }
        });
        List<Processors> templates = new ArrayList<>();
        busy.forEach((holder, processors) -> templates.add(new Processors(
                Objects.requireNonNullElse(pins.mapping(), Mapping.BLOCK),
                pins.grid(),
                IntStream.range(0, holder.dimensions())
                        .mapToObj(axis -> Axes.SENDER.along(axis, holder.dimensions(), processors))
                        .toList())));
        return templates;
    }

    private static Set<Variable> liveIn(DataFlow flow) {
        Set<Variable> read = new LinkedHashSet<>();
        for (Instruction instruction : flow.scop().instructions()) {
            for (Access access : instruction.accesses()) {
                if (!access.writes() && !flow.liveIn(instruction, access).isFalse()) {
                    read.add(access.array());
                }
            }
        }
        return read;
    }
}
