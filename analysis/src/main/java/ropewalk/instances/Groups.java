package ropewalk.instances;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Schedule;

/** The number of each instance's group, from 0, under each {@link Grouping}. */
final class Groups {
    private final List<Instance> instances;
    private final Map<Grouping, Map<Instance, Integer>> numbers = new EnumMap<>(Grouping.class);

    Groups(
            List<Instance> instances,
            Stream<RegionPicture.Arrow> dependences,
            Attempt.Scheduled scheduled,
            Map<String, Long> sizes,
            int ranks) {
        this.instances = instances;
        Map<Instance, Slots.Slot> slots = instances.isEmpty() ? Map.of() : Slots.of(scheduled.tree(), sizes);
        UnionFind<Instance> components = new UnionFind<>(new LinkedHashSet<>(instances));
        dependences.forEach(arrow -> components.union(arrow.from(), arrow.to()));
        Map<Instance, Long> firsts = new HashMap<>();
        instances.forEach(instance -> firsts.putIfAbsent(components.find(instance), (long) firsts.size()));
        number(
                Grouping.STATEMENT,
                instance -> List.of((long) scheduled.scop().instructions().indexOf(instance.instruction())));
        number(Grouping.SLICE, instance -> List.of(firsts.getOrDefault(components.find(instance), 0L)));
        number(
                Grouping.TIME_STEP,
                instance -> Objects.requireNonNull(slots.get(instance)).step());
        number(
                Grouping.TILE,
                instance -> Objects.requireNonNull(slots.get(instance)).tile());
        if (scheduled.tree() instanceof Schedule.Walk) {
            walkInSteps();
            assignRanks(each(instance -> of(instance, Grouping.SLICE) % ranks));
        } else {
            assignRanks(inBlocks(slots, ranks));
        }
    }

    /** Or −1 for the tile of an instance that is in none. */
    int of(Instance instance, Grouping grouping) {
        return numbers.getOrDefault(grouping, Map.of()).getOrDefault(instance, -1);
    }

    int count(Grouping grouping) {
        return numbers.getOrDefault(grouping, Map.of()).values().stream()
                .mapToInt(group -> group + 1)
                .max()
                .orElse(0);
    }

    void assignRanks(Map<Instance, Integer> ranks) {
        numbers.put(Grouping.RANK, ranks);
    }

    /** Deals out each time step's parallel iterations as threads do. */
    private static Map<Instance, Integer> inBlocks(Map<Instance, Slots.Slot> slots, int ranks) {
        Map<List<Long>, TreeSet<Long>> shares = new HashMap<>();
        slots.values()
                .forEach(slot -> shares.computeIfAbsent(slot.step(), unused -> new TreeSet<>())
                        .add(slot.share().orElse(0)));
        Map<Instance, Integer> dealt = new HashMap<>();
        slots.forEach((instance, slot) -> {
            TreeSet<Long> all = Objects.requireNonNull(shares.get(slot.step()));
            dealt.put(instance, all.headSet(slot.share().orElse(0)).size() * Math.min(ranks, all.size()) / all.size());
        });
        return dealt;
    }

    /** Walked slices have no barriers, so a step is the next instance of each. */
    private void walkInSteps() {
        Map<Integer, Long> done = new HashMap<>();
        Map<Instance, List<Long>> steps = new HashMap<>();
        instances.stream()
                .sorted(Comparator.comparing(instance -> of(instance, Grouping.TIME_STEP)))
                .forEach(instance ->
                        steps.put(instance, List.of(done.merge(of(instance, Grouping.SLICE), 1L, Long::sum))));
        number(Grouping.TIME_STEP, instance -> steps.getOrDefault(instance, List.of()));
    }

    /** Numbers the keys in their order. An empty key of a tile is no group. */
    private void number(Grouping grouping, Function<Instance, List<Long>> key) {
        Map<List<Long>, Integer> places = new TreeMap<>(Slots.IN_ORDER);
        instances.stream()
                .map(key)
                .filter(way -> grouping != Grouping.TILE || !way.isEmpty())
                .sorted(Slots.IN_ORDER)
                .forEach(way -> places.putIfAbsent(way, places.size()));
        numbers.put(grouping, each(instance -> places.getOrDefault(key.apply(instance), -1)));
    }

    private Map<Instance, Integer> each(Function<Instance, Integer> number) {
        return instances.stream().collect(Collectors.toMap(instance -> instance, number));
    }
}
