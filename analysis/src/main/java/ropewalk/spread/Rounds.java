package ropewalk.spread;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.dependence.Dependence;
import ropewalk.ir.Variable;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.sets.Condition;

/**
 * Under a cyclic mapping a rank runs its blocks one after another, in one memory, and so leaves the schedule's order.
 * This finds what that would break in one run of a phase.
 */
record Rounds(DataFlow flow, List<Placement> placements, int depth, int dimensions) {
    /** An overwriting by an earlier virtual processor, of a variable whose values pass into or out of the run. */
    Optional<Dependence> obstacle() {
        Map<Variable, Boolean> confined = new HashMap<>();
        return flow.overwritings().stream()
                .filter(dependence -> links(dependence).anyMatch(link -> link.goesBack(dimensions)))
                .filter(dependence -> !confined.computeIfAbsent(dependence.to().array(), this::isConfined))
                .findFirst();
    }

    private Stream<Link> links(Dependence dependence) {
        return Link.between(dependence, flow, placements, placements).stream().map(link -> link.withinOneRun(depth));
    }

    private boolean isConfined(Variable variable) {
        return flow.scop().memoryOf(variable).life() != Memory.Life.OUTLASTS
                && placements.stream()
                        .map(Placement::instruction)
                        .allMatch(reader -> flow.accessesOf(reader).stream()
                                .filter(access ->
                                        !access.writes() && access.array().equals(variable))
                                .allMatch(read -> flow.liveIn(reader, read).isFalse()))
                && flow.flows().stream()
                        .filter(value -> value.to().array().equals(variable))
                        .filter(value -> isHere(value.source()) || isHere(value.sink()))
                        .allMatch(this::staysInRun);
    }

    private boolean isHere(Instruction instruction) {
        return placements.stream().anyMatch(placement -> DataFlow.isSame(placement.instruction(), instruction));
    }

    private boolean staysInRun(Dependence value) {
        List<String> places = Stream.of(
                        Axes.TIME.names(depth),
                        Axes.READER_TIME.names(depth),
                        Axes.SENDER.names(dimensions),
                        Axes.RECEIVER.names(dimensions))
                .flatMap(List::stream)
                .toList();
        Condition within =
                links(value).map(link -> link.joined().exists(places)).reduce(Condition.FALSE, Condition::or);
        return flow.carried(value).andNot(within).isFalse();
    }
}
