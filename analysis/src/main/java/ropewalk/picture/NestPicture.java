package ropewalk.picture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.cost.Flow;
import ropewalk.cost.Traffic;
import ropewalk.cost.Workload;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Partition;
import ropewalk.nest.Nest;
import ropewalk.nest.Sizes;
import ropewalk.plan.Exchange;
import ropewalk.plan.Plan;
import ropewalk.sets.IntegerSet;

/** One nest under a plan, at sizes that are small enough to list its points. Each method works when it is called. */
public record NestPicture(Plan plan, Nest nest, Sizes sizes) {
    /** In place of a rank: every rank runs the iteration, or has the element. */
    public static final int EVERY_RANK = -1;

    /** The names of the coordinates of an iteration: the spine, and the busiest loops inside it. */
    public List<String> axes() {
        return Workload.of(plan.asPlanned(nest), sizes).iterators();
    }

    /** How many points {@link #iterations} would list. */
    public long iterationCount() {
        return Workload.of(plan.asPlanned(nest), sizes).iterations();
    }

    public List<Point> iterations() {
        IntegerSet domain = Workload.of(plan.asPlanned(nest), sizes).domain();
        return plan.decompositionOf(nest)
                .map(spread -> coloured(domain, spread.runnerOf(plan.asPlanned(nest)), Map.of(), partitionOf(spread)))
                .orElseGet(() -> uncoloured(domain));
    }

    /** The arrays that the nest reads, then those that it builds. */
    public List<ArrayPicture> arrays() {
        return nest.shapes().entrySet().stream()
                .filter(entry -> !nest.replay().terms().contains(entry.getKey())
                        || plan.decompositionOf(nest).isPresent())
                .map(entry -> new ArrayPicture(this, entry.getKey(), entry.getValue()))
                .toList();
    }

    /** What each rank sends to each other in the exchanges of one run of the nest, by sender and then by receiver. */
    public List<List<Traffic>> traffic() {
        int ranks = plan.machine().ranks();
        List<List<Traffic>> matrix = new ArrayList<>();
        IntStream.range(0, ranks)
                .forEach(sender -> matrix.add(new ArrayList<>(Collections.nCopies(ranks, Traffic.NONE))));
        for (Exchange exchange : plan.exchangesOf(nest)) {
            Flow flow = Flow.at(exchange.transfer(), sizes, plan.machine());
            boolean toOwners = exchange.transfer().reduction() != null;
            for (int reader = 0; reader < ranks; reader++) {
                for (Map.Entry<Integer, Long> owner :
                        flow.bytesFor(reader, Optional.empty()).entrySet()) {
                    List<Traffic> sent = matrix.get(toOwners ? reader : owner.getKey());
                    int receiver = toOwners ? owner.getKey() : reader;
                    sent.set(receiver, sent.get(receiver).plus(new Traffic(owner.getValue(), 1)));
                }
            }
        }
        return matrix;
    }

    /** The mapping in formulas and in numbers; empty for a sequential nest. */
    public Optional<MappingText> mapping() {
        return plan.decompositionOf(nest)
                .map(spread ->
                        MappingText.of(plan.asPlanned(nest), spread, partitionOf(spread), sizes, plan.machine()));
    }

    private Partition partitionOf(Decomposition decomposition) {
        return decomposition.template().at(sizes, plan.machine());
    }

    static List<Point> uncoloured(IntegerSet set) {
        return set.points().map(point -> new Point(point, EVERY_RANK)).toList();
    }

    static List<Point> coloured(
            IntegerSet set, List<Coordinate> processor, Map<String, Long> sizes, Partition partition) {
        Map<String, Long> values = new HashMap<>(sizes);
        List<Point> points = new ArrayList<>();
        set.points().forEachOrdered(point -> {
            for (int d = 0; d < point.length; d++) {
                values.put(set.dimensions().get(d), point[d]);
            }
            points.add(new Point(
                    point,
                    partition.rankOf(processor.stream()
                            .mapToLong(coordinate -> coordinate.evaluate(values))
                            .toArray())));
        });
        return points;
    }
}
