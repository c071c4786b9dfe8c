package ropewalk.spread;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jgrapht.alg.util.UnionFind;
import ropewalk.dependence.Dependence;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.sets.Condition;
import ropewalk.sets.Lists;

/** Finds which phases share a template, and derives every transfer from the flow of values. */
final class Transfers {
    private record Crossing(Phase from, Phase to, Link link) {}

    private final DataFlow flow;
    private final List<Phase> phases;
    private final List<Crossing> crossings = new ArrayList<>();
    private final Map<Phase, Holder> holders = new LinkedHashMap<>();

    Transfers(DataFlow flow, List<Phase> phases) {
        this.flow = flow;
        this.phases = phases;
        for (Dependence dependence : flow.flows()) {
            for (Phase from : phases) {
                phases.forEach(to -> link(dependence, from, to));
            }
        }
        lineUp();
    }

    private void link(Dependence dependence, Phase from, Phase to) {
        // Within one run of a phase, no value changes ranks.
        if ((!from.isSpread() && !to.isSpread()) || (from.equals(to) && from.depth() == 0)) {
            return;
        }
        for (Link link : Link.between(dependence, flow, from.placements(), to.placements())) {
            Link later = from.equals(to) && isShared(dependence, from) ? link.betweenRuns(from.depth()) : link;
            if (!later.joined().isFalse()) {
                crossings.add(new Crossing(from, to, later));
            }
        }
    }

    /** Whether the iterations of a phase may touch the same element of what a dependence is about. */
    private static boolean isShared(Dependence dependence, Phase phase) {
        return phase.body() instanceof Schedule.Loop loop
                && (loop.privates().stream()
                                .anyMatch(copy ->
                                        copy.variable().equals(dependence.from().array()))
                        || Reductions.isTotal(phase.reductions(), dependence.source(), dependence.from()));
    }

    /** Phases share a template if values pass between their neighbouring processors. */
    private void lineUp() {
        UnionFind<Phase> sharing = new UnionFind<>(new LinkedHashSet<>(phases));
        for (Crossing crossing : crossings) {
            Phase from = crossing.from();
            Phase to = crossing.to();
            if (from.dimensions() == to.dimensions()
                    && !from.isWalk()
                    && !to.isWalk()
                    && !sharing.inSameSet(from, to)
                    && crossing.link().joinsNeighbours(from.dimensions())) {
                sharing.union(from, to);
            }
        }
        Map<Phase, Integer> numbers = new HashMap<>();
        for (Phase phase : phases) {
            holders.put(
                    phase,
                    phase.isSpread()
                            ? new Holder.Blocks(
                                    numbers.computeIfAbsent(sharing.find(phase), unused -> numbers.size()),
                                    phase.dimensions())
                            : Holder.Fixed.RANK_ZERO);
        }
    }

    Map<Phase, Holder> holders() {
        return holders;
    }

    /** Who has what an access has written, once its phase has run. */
    private Holder writerOf(Phase phase, Instruction instruction, Access access) {
        return phase.isWalk() ? Holder.Fixed.RANK_ZERO : readerOf(phase, instruction, access);
    }

    private Holder readerOf(Phase phase, Instruction instruction, Access access) {
        if (phase.isWalk()) {
            return Holder.Fixed.EVERYONE;
        }
        return Reductions.isTotal(phase.reductions(), instruction, access)
                ? Holder.Fixed.RANK_ZERO
                : Objects.requireNonNull(holders.get(phase));
    }

    Transfer after(Phase phase) {
        Parts parts = new Parts(flow);
        for (Crossing crossing : crossings) {
            if (!crossing.from().equals(phase)) {
                continue;
            }
            Link link = crossing.link();
            Dependence value = link.dependence();
            Holder senders = writerOf(phase, value.source(), value.from());
            Holder receivers = readerOf(crossing.to(), value.sink(), value.to());
            if (!senders.equals(receivers) || link.crosses(senders.dimensions())) {
                Condition read = asSeenBy(receivers, crossing.to(), value.sink(), link.joined());
                parts.add(value.to(), senders, receivers, value.source().depth(), asSentBy(senders, phase, read));
            }
        }
        return new Transfer(Transfer.Kind.EXCHANGE, parts.all());
    }

    Transfer scatter() {
        Parts parts = new Parts(flow);
        forEachAccess((phase, placement, access, memory) -> {
            Instruction reader = placement.instruction();
            Holder receivers = readerOf(phase, reader, access);
            // Every rank is told the scalars as the region starts.
            if (!access.writes()
                    && memory.rank() > 0
                    && memory.life() != Memory.Life.TEMPORARY
                    && !receivers.equals(Holder.Fixed.RANK_ZERO)) {
                Condition read = flow.liveIn(reader, access).and(placement.asReader());
                parts.add(access, Holder.Fixed.RANK_ZERO, receivers, 0, asSeenBy(receivers, phase, reader, read));
            }
        });
        return new Transfer(Transfer.Kind.SCATTER, parts.all());
    }

    Transfer gather() {
        Parts parts = new Parts(flow);
        forEachAccess((phase, placement, access, memory) -> {
            Instruction writer = placement.instruction();
            Holder senders = writerOf(phase, writer, access);
            if (access.writes() && memory.life() == Memory.Life.OUTLASTS && !senders.equals(Holder.Fixed.RANK_ZERO)) {
                Condition written = flow.lastWrites(writer, access)
                        .and(placement.asWriter())
                        .exists(Axes.TIME.names(phase.depth()));
                parts.add(access, senders, Holder.Fixed.RANK_ZERO, writer.depth(), written);
            }
        });
        return new Transfer(Transfer.Kind.GATHER, parts.all());
    }

    /** Forgets all about the reader but its virtual processor, and that too if it does not decide the rank. */
    private static Condition asSeenBy(Holder receivers, Phase phase, Instruction reader, Condition read) {
        return read.exists(Lists.concat(
                Lists.concat(Axes.READER.names(reader.depth()), Axes.READER_TIME.names(phase.depth())),
                Axes.RECEIVER.names(receivers.dimensions(), phase.dimensions())));
    }

    private static Condition asSentBy(Holder senders, Phase phase, Condition written) {
        return written.exists(Axes.SENDER.names(senders.dimensions(), phase.dimensions()));
    }

    private interface AccessVisitor {
        void visit(Phase phase, Placement placement, Access access, Memory memory);
    }

    private void forEachAccess(AccessVisitor visitor) {
        for (Phase phase : phases) {
            for (Placement placement : phase.placements()) {
                for (Access access : flow.accessesOf(placement.instruction())) {
                    visitor.visit(phase, placement, access, flow.scop().memoryOf(access.array()));
                }
            }
        }
    }
}
