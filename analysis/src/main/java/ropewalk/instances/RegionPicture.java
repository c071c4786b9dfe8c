package ropewalk.instances;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;
import ropewalk.closure.CorrectedTiles;
import ropewalk.compile.RegionPlan;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.OriginalOrder;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scheduler.Scheduler;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.spread.Distribution;
import ropewalk.spread.Distributor;

/** A region's instances and dependences at small sizes, and how its schedule groups them. Slow enough for a background thread. */
public final class RegionPicture {
    public static final int MOST_INSTANCES = 6000;
    public static final int MOST_ARROWS = 30_000;

    private static final int SMALL_TILE = 3;

    /** Small enough for several ranks to get some. */
    private static final int SPREAD_TILE = 2;

    /** What the instances of one colour share. */
    public enum Grouping {
        STATEMENT,
        /** A connected component of the dependences. */
        SLICE,
        /** What runs between two barriers. */
        TIME_STEP,
        TILE,
        /** Who runs it: by the distribution, or else with the iterations of each parallel loop dealt in blocks. */
        RANK
    }

    /** Which dependences are listed. */
    public enum Basis {
        /** Each access's nearest writes, before and after. They imply all the rest. */
        NEAREST,
        MEMORY,
        VALUE;

        public List<Dependence> of(Dependences dependences) {
            return switch (this) {
                case NEAREST -> dependences.direct();
                case MEMORY -> dependences.memoryBased();
                case VALUE -> dependences.valueBased();
            };
        }
    }

    public record Arrow(Instance from, Instance to, Dependence dependence) {}

    private final RegionPlan region;
    private final Map<String, Long> sizes;
    private final Wishes wishes;
    private final Attempt.Scheduled scheduled;
    private final Dependences dependences;
    private final List<Instance> instances = new ArrayList<>();
    private final Map<Grouping, Map<Instance, Integer>> groups = new HashMap<>();
    private final Map<Basis, List<Arrow>> arrows = new ConcurrentHashMap<>();
    private final boolean tooLarge;
    private final List<Optional<CorrectedTiles>> correction = new ArrayList<>();

    private RegionPicture(RegionPlan region, Map<String, Long> sizes, Wishes wishes, Attempt.Scheduled scheduled) {
        this.region = region;
        this.sizes = sizes;
        this.wishes = wishes;
        this.scheduled = scheduled;
        this.dependences = scheduled.scop().instructions().equals(region.scop().instructions())
                ? region.dependences()
                : Dependences.of(scheduled.scop());
        this.tooLarge = scop().instructions().stream()
                        .mapToDouble(instruction ->
                                instruction.domain().bind(sizes).count().doubleValue())
                        .sum()
                > MOST_INSTANCES;
        for (Instruction instruction : tooLarge ? List.<Instruction>of() : scop().instructions()) {
            instruction
                    .domain()
                    .bind(sizes)
                    .points()
                    .forEach(point -> instances.add(Instance.of(instruction, point, 0)));
        }
    }

    /** A value for each of a region's parameters: the one given, or else {@code size}. */
    public static Map<String, Long> sizesOf(Scop scop, Map<String, Long> given, long size) {
        Map<String, Long> sizes = new TreeMap<>();
        scop.parameters().keySet().forEach(name -> sizes.put(name, given.getOrDefault(name, size)));
        return sizes;
    }

    /** In the order of the source, which needs no scheduler. */
    public static RegionPicture asWritten(RegionPlan region, Map<String, Long> sizes, int ranks) {
        Attempt.Scheduled written = new Attempt.Scheduled(
                Strategy.ORIGINAL,
                "in the order of the text",
                region.scop(),
                OriginalOrder.of(region.scop()),
                List.of(),
                List.of());
        return new RegionPicture(region, sizes, Wishes.NONE, written).grouped(ranks);
    }

    /** Under the region's schedule. Tiles whose sizes Ropewalk chose would swallow the picture, so they are made small. */
    public static RegionPicture scheduled(RegionPlan region, Map<String, Long> sizes, int ranks) {
        Attempt.Scheduled chosen = region.scheduled();
        Wishes wishes = region.pins().wishes(false);
        if (wishes.tile().isEmpty() && !chosen.tile().isEmpty()) {
            wishes = withSmallTiles(region, chosen, SMALL_TILE);
            chosen = Scheduler.of(region.dependences(), wishes, region.sizes()).chosen();
        }
        return new RegionPicture(region, sizes, wishes, chosen).grouped(ranks);
    }

    /** As it is spread over ranks, with small tiles in place of any that Ropewalk chose. */
    public static RegionPicture spread(RegionPlan region, Map<String, Long> sizes, int ranks) {
        Optional<Distribution> spread = region.distributor().distribution();
        Wishes wishes = region.pins().wishes(false);
        Attempt.Scheduled chosen = region.scheduledForRanks();
        if (spread.isPresent() && wishes.tile().isEmpty() && !chosen.tile().isEmpty()) {
            wishes = withSmallTiles(region, chosen, SPREAD_TILE);
            spread = Distributor.of(
                            Scheduler.of(region.dependences(), wishes, region.sizes()),
                            region.dependences(),
                            region.pins().spread(),
                            ranks,
                            region.sizes(),
                            true)
                    .distribution();
        }
        RegionPicture picture = spread.map(Distribution::scheduled)
                .map(scheduled -> new RegionPicture(region, sizes, Wishes.NONE, scheduled).grouped(ranks))
                .orElseGet(() -> asWritten(region, sizes, 1));
        if (spread.isPresent() && !picture.tooLarge) {
            picture.groups.put(Grouping.RANK, Runners.of(spread.get(), picture, ranks));
        }
        return picture;
    }

    private static Wishes withSmallTiles(RegionPlan region, Attempt.Scheduled chosen, int widest) {
        return region.pins()
                .withStrategy(chosen.strategy())
                .withTile(chosen.tile().stream()
                        .map(size -> Math.min(size, widest))
                        .toList())
                .wishes(false);
    }

    private RegionPicture grouped(int ranks) {
        Map<Instance, Slots.Slot> slots = tooLarge ? Map.of() : Slots.of(scheduled.tree(), sizes);
        UnionFind<Instance> components = new UnionFind<>(new LinkedHashSet<>(instances));
        pairs(dependences.direct()).forEach(arrow -> components.union(arrow.from(), arrow.to()));
        Map<Instance, Long> firsts = new HashMap<>();
        instances.forEach(instance -> firsts.putIfAbsent(components.find(instance), (long) firsts.size()));
        number(
                Grouping.STATEMENT,
                instance -> List.of((long) scop().instructions().indexOf(instance.instruction())));
        number(Grouping.SLICE, instance -> List.of(firsts.getOrDefault(components.find(instance), 0L)));
        number(
                Grouping.TIME_STEP,
                instance -> Objects.requireNonNull(slots.get(instance)).step());
        number(
                Grouping.TILE,
                instance -> Objects.requireNonNull(slots.get(instance)).tile());
        Map<Instance, Integer> dealt = new HashMap<>();
        if (scheduled.tree() instanceof Schedule.Walk) {
            walkInSteps();
            instances.forEach(instance -> dealt.put(instance, groupOf(instance, Grouping.SLICE) % ranks));
        } else {
            Map<List<Long>, TreeSet<Long>> shares = new HashMap<>();
            slots.values()
                    .forEach(slot -> shares.computeIfAbsent(slot.step(), unused -> new TreeSet<>())
                            .add(slot.share().orElse(0)));
            slots.forEach((instance, slot) -> {
                TreeSet<Long> all = Objects.requireNonNull(shares.get(slot.step()));
                dealt.put(
                        instance,
                        all.headSet(slot.share().orElse(0)).size() * Math.min(ranks, all.size()) / all.size());
            });
        }
        groups.put(Grouping.RANK, dealt);
        return this;
    }

    /** Walked slices have no barriers, so a step is the next instance of each. */
    private void walkInSteps() {
        Map<Integer, Long> done = new HashMap<>();
        Map<Instance, List<Long>> steps = new HashMap<>();
        instances.stream()
                .sorted(Comparator.comparing(instance -> groupOf(instance, Grouping.TIME_STEP)))
                .forEach(instance ->
                        steps.put(instance, List.of(done.merge(groupOf(instance, Grouping.SLICE), 1L, Long::sum))));
        number(Grouping.TIME_STEP, instance -> steps.getOrDefault(instance, List.of()));
    }

    /** Numbers the keys from 0 in their order. An empty key of a tile is no group. */
    private void number(Grouping grouping, Function<Instance, List<Long>> key) {
        TreeMap<List<Long>, Integer> numbers = new TreeMap<>(Slots.IN_ORDER);
        instances.stream()
                .map(key)
                .filter(way -> grouping != Grouping.TILE || !way.isEmpty())
                .forEach(way -> numbers.put(way, 0));
        List.copyOf(numbers.keySet())
                .forEach(way -> numbers.put(
                        way,
                        numbers.lowerKey(way) == null
                                ? 0
                                : numbers.lowerEntry(way).getValue() + 1));
        groups.put(
                grouping,
                instances.stream()
                        .collect(Collectors.toMap(
                                instance -> instance, instance -> numbers.getOrDefault(key.apply(instance), -1))));
    }

    public Scop scop() {
        return scheduled.scop();
    }

    public Attempt.Scheduled schedule() {
        return scheduled;
    }

    public Map<String, Long> sizes() {
        return sizes;
    }

    /** Then it lists nothing. */
    public boolean isTooLarge() {
        return tooLarge;
    }

    public List<Instance> instances() {
        return instances;
    }

    /** Counted from 0; or −1 for the tile of an instance that is in none. */
    public int groupOf(Instance instance, Grouping grouping) {
        return groups.getOrDefault(grouping, Map.of()).getOrDefault(instance, -1);
    }

    public int groupCount(Grouping grouping) {
        return groups.getOrDefault(grouping, Map.of()).values().stream()
                .mapToInt(group -> group + 1)
                .max()
                .orElse(0);
    }

    /** At most {@link #MOST_ARROWS}. */
    public List<Arrow> arrows(Basis basis) {
        return arrows.computeIfAbsent(
                basis, unused -> pairs(basis.of(dependences)).limit(MOST_ARROWS).toList());
    }

    private Stream<Arrow> pairs(List<Dependence> all) {
        return (tooLarge ? Stream.<Dependence>empty() : all.stream())
                .flatMap(dependence -> dependence
                        .pairs()
                        .bind(sizes)
                        .pairs()
                        .points()
                        .map(pair -> new Arrow(
                                Instance.of(dependence.source(), pair, 0),
                                Instance.of(
                                        dependence.sink(),
                                        pair,
                                        dependence.source().depth()),
                                dependence)));
    }

    /** The elements that an instance reads or writes, of those accesses whose subscripts are known. */
    public Map<Access, List<List<Long>>> elementsOf(Instance instance) {
        Map<Access, List<List<Long>>> touched = new LinkedHashMap<>();
        for (Access access : instance.instruction().accesses()) {
            if (access.certain() || !access.subscripts().contains(Optional.empty())) {
                List<Constraint> here = IntStream.range(0, instance.counters().size())
                        .mapToObj(level -> Constraint.equal(
                                Affine.variable(access.elements().inputs().get(level)),
                                Affine.of(instance.counters().get(level))))
                        .toList();
                touched.put(
                        access,
                        access.elements()
                                .bind(sizes)
                                .intersect(here)
                                .range()
                                .points()
                                .map(element -> Arrays.stream(element).boxed().toList())
                                .toList());
            }
        }
        return touched;
    }

    /** Whether the schedule's own tiles are those of {@link #correction}. */
    public boolean isCorrected() {
        return scheduled.method().contains("corrected");
    }

    /** How tile correction changes rectangular tiles of the pictured sizes, if the schedule is tiled and it can. */
    public synchronized Optional<CorrectedTiles> correction() {
        if (correction.isEmpty()) {
            correction.add(
                    tooLarge || wishes.tile().isEmpty()
                            ? Optional.empty()
                            : CorrectedTiles.of(region.dependences(), wishes, sizes));
        }
        return correction.get(0);
    }
}
