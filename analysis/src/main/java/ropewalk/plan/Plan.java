package ropewalk.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import ropewalk.decompose.Candidates;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Machine;
import ropewalk.nest.Nest;
import ropewalk.nest.NestIds;
import ropewalk.nest.Outline;
import ropewalk.nest.Output;
import ropewalk.nest.Site;

/**
 * Every decision about a program's distribution. It is right at any sizes and on any number of ranks.
 *
 * @param decompositions by nest id; a nest that has none runs whole on every rank
 * @param layouts an array that has none is whole on every rank
 */
public record Plan(
        Outline outline,
        Machine machine,
        Map<String, Decomposition> decompositions,
        Map<Variable, Layout> layouts,
        List<Exchange> exchanges,
        List<Move> moves) {

    /** Whether there is anything for more than one rank to do. */
    public boolean isDistributed() {
        return !decompositions.isEmpty();
    }

    public Optional<Decomposition> decompositionOf(Nest nest) {
        return Optional.ofNullable(decompositions.get(nest.id()));
    }

    /** The nest whose iterations the decomposition shares out: the nest itself, or its first half if it is split. */
    public Nest asPlanned(Nest nest) {
        return outline.split().stream()
                .filter(whole -> whole.nest().id().equals(nest.id()))
                .map(whole -> whole.halves().get(0).nest())
                .findFirst()
                .orElse(nest);
    }

    /** C, which is all zeros for a sequential nest. */
    public Matrix matrixOf(Nest nest) {
        return decompositionOf(nest)
                .map(spread -> spread.matrix().slice(0, nest.loops().size()))
                .orElseGet(() -> Candidates.sequential(nest));
    }

    public Optional<Layout> layoutOf(Variable array) {
        return Optional.ofNullable(layouts.get(array));
    }

    public List<Exchange> exchangesOf(Nest nest) {
        return exchanges.stream()
                .filter(exchange -> exchange.site() instanceof Site.OfNest at
                        && NestIds.wholeOf(at.nest().id()).equals(nest.id()))
                .toList();
    }

    /** The reductions of a nest whose partial results the ranks combine. */
    public List<Output> combinedBy(Nest nest) {
        return decompositions.containsKey(nest.id())
                ? nest.spine().outputs().stream()
                        .filter(output -> output.manner() == Output.Manner.COMBINED)
                        .toList()
                : List.of();
    }

    /** Whether a floating-point sum or product is regrouped, so that its last digits may differ from the interpreter's. */
    public boolean regroups() {
        return outline.nests().stream()
                .flatMap(nest -> (nest.accumulates() ? nest.spine().outputs() : combinedBy(nest)).stream())
                .anyMatch(Output::rounds);
    }
}
