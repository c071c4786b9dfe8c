package ropewalk.planner;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import ropewalk.choice.Pins;
import ropewalk.choice.Resolution;
import ropewalk.cost.CostModel;
import ropewalk.cost.Estimator;
import ropewalk.cost.NestCost;
import ropewalk.cost.Unevenness;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Nest;
import ropewalk.nest.Outline;
import ropewalk.nest.Site;
import ropewalk.nest.Sizes;
import ropewalk.plan.Assembler;
import ropewalk.plan.Plan;
import ropewalk.plan.Spread;

/**
 * Chooses the spreads of all nests together. Where there are too many combinations to try them all, it gives all nests
 * the same C, for each C in turn, since nests that share arrays gain only by changing at once. From the best of those,
 * and from the plainest plan, it then improves one nest at a time.
 */
public final class Planner {
    /** The size for which plans are ranked when the user names none. */
    public static final long USUAL_SIZE = 1000;

    /** The sites that a search may look at in all, which bounds its time on a large program. */
    private static final int SITE_BUDGET = 60_000;

    private static final int MOST_EXHAUSTED = 150;
    private static final int FEW_NESTS = 4;

    private final Outline outline;
    private final Resolution choices;
    private final Machine machine;
    private final Map<String, Long> parameters;
    private final CostModel model;
    private final Sizes sizes;
    private final Assembler assembler;
    private final Estimator estimator;
    private final Estimator atUsualSize;
    private final Prices prices;
    private final List<Mapping> dealing;
    private @Nullable Map<String, List<Spread>> options;
    private @Nullable Map<String, Spread> chosen;

    public Planner(
            Outline outline, Resolution choices, Machine machine, Map<String, Long> parameters, CostModel model) {
        this.parameters = parameters;
        this.model = model;
        this.outline = outline;
        this.choices = choices;
        this.machine = machine;
        this.sizes = new Sizes(outline, parameters, USUAL_SIZE);
        this.dealing = outline.nests().stream()
                .flatMap(nest -> Unevenness.of(outline, nest).stream())
                .distinct()
                .map(Unevenness::remedy)
                .toList();
        this.assembler = new Assembler(outline, choices, machine);
        this.estimator = new Estimator(model, sizes, machine);
        this.prices = new Prices(assembler, estimator, site -> true);
        this.atUsualSize = parameters.isEmpty()
                ? estimator
                : new Estimator(model, new Sizes(outline, Map.of(), USUAL_SIZE), machine);
    }

    public synchronized Plan plan() {
        return assembler.assemble(chosen());
    }

    /** The plan when one nest must have the matrix C, and the others adapt. */
    public synchronized Plan planWith(Nest nest, Matrix c) {
        Spread current = Objects.requireNonNull(chosen().get(nest.id()));
        if (current.matrix().equals(c)) {
            return plan();
        }
        Pins pins = choices.of(nest).withMatrix(c);
        Map<String, List<Spread>> narrowed = new LinkedHashMap<>(options());
        narrowed.put(nest.id(), optionsOf(nest, pins));
        Map<String, Spread> start = new HashMap<>(chosen());
        start.put(nest.id(), Objects.requireNonNull(narrowed.get(nest.id())).get(0));
        narrowed.keySet().removeIf(id -> Objects.requireNonNull(start.get(id)).isSequential());
        // Reports ask this of every leaf of every nest, and each try looks at all nests, so the budget shrinks twice
        // over.
        int nests = Math.max(FEW_NESTS, start.size());
        int sites = SITE_BUDGET / 20 * FEW_NESTS * FEW_NESTS / nests / nests;
        Search search = new Search(prices, start, 1 + budget(sites));
        if (nests > FEW_NESTS) {
            Mapping mapping = Objects.requireNonNull(start.get(nest.id())).mapping();
            search.attempt(allLike(new Spread(trimmed(c), mapping), narrowed));
        }
        return assembler.assemble(cheapest(search, start, narrowed, areFew(options())));
    }

    public synchronized NestCost costOf(Plan plan, Nest nest) {
        return NestCost.of(plan, nest, sizes, estimator);
    }

    /** The same with every rank counted, however many there are. */
    public synchronized NestCost exactCostOf(Plan plan, Nest nest) {
        return NestCost.of(plan, nest, sizes, estimator, machine.ranks());
    }

    /** The model's time for the whole program. */
    public synchronized double secondsOf(Plan plan) {
        return estimator.seconds(plan);
    }

    private Map<String, List<Spread>> options() {
        if (options == null) {
            Map<String, List<Spread>> all = new LinkedHashMap<>();
            outline.nests().forEach(nest -> all.put(nest.id(), optionsOf(nest, choices.of(nest))));
            options = all;
        }
        return options;
    }

    private List<Spread> optionsOf(Nest nest, Pins pins) {
        return Options.of(nest, pins, atUsualSize.workloadOf(nest), machine.ranks(), dealing);
    }

    private Map<String, Spread> chosen() {
        if (chosen == null) {
            // Sizes that are given are often toys, and one rank gains from nothing: neither should make a nest
            // sequential.
            boolean usual = parameters.isEmpty() && machine.ranks() > 1;
            Map<String, List<Spread>> allowed = new LinkedHashMap<>(options());
            if (!usual) {
                Machine several = machine.ranks() > 1 ? machine : new Machine(2, List.of());
                new Planner(outline, choices, several, Map.of(), model).chosen().forEach((id, spread) -> {
                    if (spread.isSequential()) {
                        allowed.put(id, List.of(spread));
                    }
                });
            }
            Map<String, Spread> plainest = new HashMap<>();
            allowed.forEach((id, spreads) -> plainest.put(id, spreads.get(0)));
            Search search = new Search(prices, plainest, budget(SITE_BUDGET));
            Map<String, Spread> cheapest = cheapest(search, plainest, allowed, areFew(allowed));
            chosen = usual ? withoutLosses(cheapest) : cheapest;
        }
        return chosen;
    }

    private static boolean areFew(Map<String, List<Spread>> options) {
        return options.values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b) <= MOST_EXHAUSTED;
    }

    private static Map<String, Spread> cheapest(
            Search search, Map<String, Spread> start, Map<String, List<Spread>> allowed, boolean exhaustive) {
        if (exhaustive) {
            search.exhaust(List.copyOf(allowed.entrySet()), new HashMap<>());
            return search.best();
        }
        allowed.values().stream()
                .flatMap(List::stream)
                .map(spread -> new Spread(trimmed(spread.matrix()), spread.mapping()))
                .distinct()
                .forEach(common -> search.attempt(allLike(common, allowed)));
        search.descend(allowed);
        search.descendFrom(start, allowed);
        return search.best();
    }

    private int budget(int sites) {
        return sites / Math.max(1, outline.sites().size());
    }

    private static Map<String, Spread> allLike(Spread common, Map<String, List<Spread>> allowed) {
        Map<String, Spread> alike = new HashMap<>();
        allowed.forEach((id, spreads) -> spreads.stream()
                .filter(spread -> spread.mapping().equals(common.mapping())
                        && trimmed(spread.matrix()).equals(common.matrix()))
                .findFirst()
                .ifPresent(spread -> alike.put(id, spread)));
        return alike;
    }

    /** Without the zero columns at the end, so that nests of different depths can be alike. */
    private static Matrix trimmed(Matrix c) {
        return c.columns() > 0 && c.isZeroColumn(c.columns() - 1) ? trimmed(c.slice(0, c.columns() - 1)) : c;
    }

    /**
     * Keeps sequential the nests that distribution slows down. The sizes of the real run are unknown and may be far
     * larger, which would hide any latency, so latency counts against a nest only if its size is a constant.
     */
    private Map<String, Spread> withoutLosses(Map<String, Spread> distributed) {
        Map<String, Spread> sequential = new LinkedHashMap<>();
        Map<String, List<Spread>> either = new LinkedHashMap<>();
        for (Nest nest : outline.nests()) {
            Pins pins = choices.of(nest);
            if (pins.matrix() == null && pins.offset() == null && pins.arrays().isEmpty()) {
                sequential.put(nest.id(), Options.sequential(nest));
                either.put(
                        nest.id(),
                        List.of(Options.sequential(nest), Objects.requireNonNull(distributed.get(nest.id()))));
            }
        }
        Predicate<Site> waits = site -> site instanceof Site.OfNest at && hasConstantSize(at.nest());
        Search search = new Search(new Prices(assembler, estimator, waits), distributed, budget(SITE_BUDGET));
        search.attempt(sequential);
        search.descend(either);
        return search.best();
    }

    private static boolean hasConstantSize(Nest nest) {
        return nest.loops().stream()
                .allMatch(loop -> Optional.ofNullable(loop.extent())
                        .filter(extent -> nest.iterators()
                                .containsAll(extent.high().minus(extent.low()).variables()))
                        .isPresent());
    }
}
