package ropewalk.trace;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.cost.RunRecord.Event;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.nest.Site;
import ropewalk.plan.Exchange;
import ropewalk.plan.Plan;
import ropewalk.source.Span;

/** Finds in the plan what the numbers in a run's events stand for. */
final class Causes {
    private static final Cause INPUT =
            new Cause(Cause.Kind.INPUT, "input", "The input goes from rank 0 to the ranks that hold it.", List.of());
    private static final Cause OWN =
            new Cause(Cause.Kind.EXCHANGE, "message", "The program sends this through an sm_ global.", List.of());
    private static final Cause GATHER =
            new Cause(Cause.Kind.GATHER, "gather", "The parts of a result go to rank 0, which prints it.", List.of());

    private final Plan plan;
    private final Map<Integer, Cause> exchanges = new HashMap<>();
    private final Map<Integer, Cause> reductions = new HashMap<>();

    Causes(Plan plan) {
        this.plan = plan;
    }

    Cause of(Event event) {
        return switch (event.cause()) {
            case Event.INPUT -> INPUT;
            case Event.GATHER -> GATHER;
            case Event.OWN -> OWN;
            case Event.REDUCTION -> reductions.computeIfAbsent(event.nest(), this::reduction);
            default ->
                exchanges.computeIfAbsent(
                        event.cause(), number -> exchange(plan.exchanges().get(number)));
        };
    }

    private Cause reduction(int place) {
        List<Nest> all = plan.outline().nests();
        List<Nest> nests = place >= 0
                ? List.of(all.get(place))
                : all.stream().filter(nest -> !plan.combinedBy(nest).isEmpty()).toList();
        String ids = nests.stream().map(Nest::id).collect(Collectors.joining(" or "));
        return new Cause(
                Cause.Kind.REDUCTION,
                nests.size() == 1 ? "reduce " + ids : "reduce",
                "The ranks combine their partial results of " + ids + ".",
                written(nests.stream().map(Nest::span)));
    }

    private static Cause exchange(Exchange exchange) {
        Variable array = exchange.transfer().array();
        List<Span> reads = written(exchange.transfer().reads().stream());
        return new Cause(
                Cause.Kind.EXCHANGE,
                "exchange " + nameAt(exchange.site(), array),
                exchange.transfer().purpose(),
                reads.isEmpty() ? placeOf(exchange.site(), array) : reads);
    }

    private static String nameAt(Site site, Variable array) {
        return site instanceof Site.OfNest at ? at.nest().nameOf(array) : array.name();
    }

    private static List<Span> placeOf(Site site, Variable array) {
        if (site instanceof Site.OfNest at) {
            List<Span> reads = written(at.nest().referencesTo(array).stream().map(Reference::span));
            return reads.isEmpty() ? written(Stream.of(at.nest().span())) : reads;
        }
        List<Span> loops = written(site.around().stream()
                .map(statement -> statement instanceof Statement.While loop ? loop.span() : Span.NONE));
        return loops.subList(Math.max(0, loops.size() - 1), loops.size());
    }

    private static List<Span> written(Stream<Span> spans) {
        return spans.filter(span -> !span.equals(Span.NONE)).distinct().toList();
    }
}
