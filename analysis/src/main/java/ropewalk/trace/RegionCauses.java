package ropewalk.trace;

import java.util.List;
import java.util.stream.Collectors;
import ropewalk.cost.RunRecord.Event;
import ropewalk.spread.Distribution;
import ropewalk.spread.Phase;
import ropewalk.spread.Transfer;

/** What the numbers in the events of an imperative program's run stand for. Its phases are numbered through all regions. */
final class RegionCauses {
    private static final Cause SCATTER = new Cause(
            Cause.Kind.INPUT, "scatter", "Rank 0 gives a rank what it will read of a region's arrays.", List.of());
    private static final Cause GATHER =
            new Cause(Cause.Kind.GATHER, "gather", "What a region has written returns to rank 0.", List.of());
    private static final Cause REDUCTION =
            new Cause(Cause.Kind.REDUCTION, "reduce", "Rank 0 combines the ranks' partial results.", List.of());

    private final List<Cause> exchanges;

    RegionCauses(List<Distribution> regions) {
        this.exchanges = regions.stream()
                .flatMap(region -> region.phases().stream()
                        .map(phase -> exchange(phase, region.stepOf(phase).exchange())))
                .toList();
    }

    Cause of(Event event) {
        return switch (event.cause()) {
            case Event.INPUT -> SCATTER;
            case Event.GATHER -> GATHER;
            case Event.REDUCTION -> REDUCTION;
            default -> exchanges.get(event.cause());
        };
    }

    private static Cause exchange(Phase phase, Transfer transfer) {
        String arrays = transfer.parts().stream()
                .map(part -> part.array().name())
                .distinct()
                .collect(Collectors.joining(", "));
        return new Cause(
                Cause.Kind.EXCHANGE,
                "exchange " + arrays,
                String.join(" ", transfer.purposes()),
                List.of(phase.span()));
    }
}
