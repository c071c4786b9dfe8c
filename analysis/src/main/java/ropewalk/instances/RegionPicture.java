package ropewalk.instances;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.closure.CorrectedTiles;
import ropewalk.compile.RegionPlan;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.OriginalOrder;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scheduler.Scheduler;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.spread.Distribution;

/** A region's instances and dependences at small sizes, and how its schedule groups them. Slow enough for a background thread. */
public final class RegionPicture {
    public static final int MOST_INSTANCES = 6000;

    private static final int MOST_ARROWS = 30_000;

    private static final int SMALL_TILE = 3;

    /** Small enough for several ranks to get some. */
    private static final int SPREAD_TILE = 2;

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
    private final Groups groups;
    private final Map<Basis, List<Arrow>> arrows = new ConcurrentHashMap<>();
    private final List<Integer> realTile;
    private final boolean tooLarge;
    private final List<Optional<CorrectedTiles>> correction = new ArrayList<>();

    private RegionPicture(
            RegionPlan region,
            Map<String, Long> sizes,
            Wishes wishes,
            Attempt.Scheduled scheduled,
            List<Integer> realTile,
            int ranks) {
        this.realTile = realTile;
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
        this.groups = new Groups(instances, pairs(dependences.direct()), scheduled, sizes, ranks);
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
        return new RegionPicture(region, sizes, Wishes.NONE, written, List.of(), ranks);
    }

    /** Under the region's schedule. Tiles whose sizes Ropewalk chose would swallow the picture, so they are made small. */
    public static RegionPicture scheduled(RegionPlan region, Map<String, Long> sizes, int ranks) {
        Attempt.Scheduled chosen = region.scheduled();
        Wishes wishes = region.pins().wishes(false);
        if (wishes.tile().isEmpty() && !chosen.tile().isEmpty()) {
            wishes = SmallTiles.wishes(region, chosen, SMALL_TILE);
            chosen = Scheduler.of(region.dependences(), wishes, region.sizes()).chosen();
        }
        return new RegionPicture(
                region, sizes, wishes, chosen, region.scheduled().tile(), ranks);
    }

    /** As it is spread over ranks, with small tiles in place of any that Ropewalk chose. */
    public static RegionPicture spread(RegionPlan region, Map<String, Long> sizes, int ranks) {
        Optional<Distribution> spread = region.distributor().distribution();
        Wishes wishes = region.pins().wishes(false);
        Attempt.Scheduled chosen = region.scheduledForRanks();
        if (spread.isPresent() && wishes.tile().isEmpty() && !chosen.tile().isEmpty()) {
            spread = Optional.of(
                    SmallTiles.like(spread.get(), region, SmallTiles.wishes(region, chosen, SPREAD_TILE), ranks));
        }
        RegionPicture picture = spread.map(Distribution::scheduled)
                .map(scheduled -> new RegionPicture(region, sizes, Wishes.NONE, scheduled, chosen.tile(), ranks))
                .orElseGet(() -> asWritten(region, sizes, 1));
        if (spread.isPresent() && !picture.tooLarge) {
            picture.groups.assignRanks(Runners.of(spread.get(), picture, ranks));
        }
        return picture;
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

    /** The sizes of the tiles that really run, if the picture's are smaller. */
    public Optional<List<Integer>> realTile() {
        return realTile.isEmpty() || realTile.equals(scheduled.tile()) ? Optional.empty() : Optional.of(realTile);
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
        return groups.of(instance, grouping);
    }

    public int groupCount(Grouping grouping) {
        return groups.count(grouping);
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
