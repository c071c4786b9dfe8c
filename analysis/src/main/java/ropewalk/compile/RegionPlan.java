package ropewalk.compile;

import java.util.Map;
import java.util.TreeMap;
import ropewalk.choice.RegionPins;
import ropewalk.dependence.Dependences;
import ropewalk.execute.KernelInterpreter;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Strategy;
import ropewalk.scheduler.Scheduler;
import ropewalk.scop.Scop;
import ropewalk.spread.Distribution;
import ropewalk.spread.Distributor;

/** One loop region under one set of settings. Each stage is computed when it is first asked for. */
public final class RegionPlan {
    private final Scop scop;
    private final Dependences dependences;
    private final RegionPins pins;
    private final Map<String, Long> sizes;
    private final Lazy<Scheduler> scheduler;
    private final Lazy<Distributor> distributor;

    RegionPlan(Dependences dependences, RegionPins pins, Settings settings) {
        this.scop = dependences.scop();
        this.dependences = dependences;
        this.pins = pins;
        this.sizes = sizesOf(scop, settings.parameters());
        this.scheduler = new Lazy<>(() -> Scheduler.of(dependences(), pins.wishes(settings.plain()), sizes));
        boolean asked = pins.wishes(settings.plain()).strategy() != Strategy.AUTO;
        this.distributor = new Lazy<>(
                () -> Distributor.of(scheduler(), dependences(), pins.spread(), settings.ranks(), sizes, asked));
    }

    private static Map<String, Long> sizesOf(Scop scop, Map<String, Long> given) {
        Map<String, Long> sizes = new TreeMap<>();
        scop.parameters().forEach((name, value) -> {
            if (value instanceof Variable variable) {
                Declaration declaration = scop.unit().declarations().get(variable);
                if (declaration != null && declaration.scope() == Declaration.Scope.MACRO) {
                    sizes.put(name, KernelInterpreter.evaluate(scop.unit(), variable, Map.of()));
                }
            }
            given.entrySet().stream()
                    .filter(size -> size.getKey().equalsIgnoreCase(name))
                    .forEach(size -> sizes.put(name, size.getValue()));
        });
        return sizes;
    }

    public Scop scop() {
        return scop;
    }

    public Dependences dependences() {
        return dependences;
    }

    /** The user's choices for it, options over saved ones. */
    public RegionPins pins() {
        return pins;
    }

    /** The values that are expected of those of its parameters that a macro or the user gives. */
    public Map<String, Long> sizes() {
        return sizes;
    }

    public Scheduler scheduler() {
        return scheduler.get();
    }

    /** For threads. */
    public Attempt.Scheduled scheduled() {
        return scheduler().chosen();
    }

    /** For ranks. Throws {@link ropewalk.choice.UnfitChoice} if a dependence forbids the user's C. */
    public Distributor distributor() {
        return distributor.get();
    }

    /** The schedule that is spread over ranks, or else the one that rank 0 runs alone. */
    public Attempt.Scheduled scheduledForRanks() {
        return distributor().distribution().map(Distribution::scheduled).orElseGet(this::scheduled);
    }
}
