package ropewalk.picture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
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
import ropewalk.transfer.Transfer;

/** One nest under a plan, at sizes that are small enough to list its points. Each method works when it is called. */
public record NestPicture(Plan plan, Nest nest, Sizes sizes) {
    /** In place of a rank: every rank runs the iteration, or has the element. */
    public static final int EVERY_RANK = -1;

    /** The names of the coordinates of an iteration: the spine, and the busiest loops inside it. */
    public List<String> axes() {
        return workload().iterators();
    }

    /** How many points {@link #iterations} would list. */
    public long iterationCount() {
        return workload().iterations();
    }

    public List<Point> iterations() {
        return listed(this::visitIterations);
    }

    /** Gives each iteration with its rank, in lexicographic order, and keeps none. */
    public void visitIterations(ObjIntConsumer<long[]> visitor) {
        IntegerSet domain = workload().domain();
        plan.decompositionOf(nest)
                .ifPresentOrElse(
                        spread -> coloured(domain, spread.runnerOf(planned()), Map.of(), partitionOf(spread), visitor),
                        () -> uncoloured(domain, visitor));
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
        for (Shipment shipment : shipments()) {
            List<Traffic> sent = matrix.get(shipment.from());
            sent.set(shipment.to(), sent.get(shipment.to()).plus(new Traffic(shipment.bytes(), 1)));
        }
        return matrix;
    }

    /** The messages of the exchanges of one run of the nest. */
    public List<Shipment> shipments() {
        List<Shipment> shipments = new ArrayList<>();
        for (Exchange exchange : plan.exchangesOf(nest)) {
            Transfer transfer = exchange.transfer();
            Flow flow = Flow.at(transfer, sizes, plan.machine());
            IntStream.range(0, plan.machine().ranks())
                    .forEach(reader -> flow.bytesFor(reader, Optional.empty())
                            .forEach((owner, bytes) -> shipments.add(
                                    transfer.reduction() == null
                                            ? new Shipment(transfer, owner, reader, bytes)
                                            : new Shipment(transfer, reader, owner, bytes))));
        }
        return shipments;
    }

    /** The rank that runs an iteration, or {@link #EVERY_RANK}. */
    public int runnerOf(List<Long> iteration) {
        return plan.decompositionOf(nest)
                .map(spread -> rankAt(axes(), iteration, spread.runnerOf(planned()), partitionOf(spread)))
                .orElse(EVERY_RANK);
    }

    /** The mapping in formulas and in numbers; empty for a sequential nest. */
    public Optional<MappingText> mapping() {
        return plan.decompositionOf(nest)
                .map(spread -> MappingText.of(planned(), spread, partitionOf(spread), sizes, plan.machine()));
    }

    Nest planned() {
        return plan.asPlanned(nest);
    }

    Workload workload() {
        return Workload.of(planned(), sizes);
    }

    int rankAt(List<String> names, List<Long> point, List<Coordinate> processor, Partition partition) {
        Map<String, Long> values = sizes.valuesOf(processor.stream()
                .flatMap(coordinate -> coordinate.numerator().variables().stream())
                .filter(name -> !names.contains(name))
                .toList());
        IntStream.range(0, names.size()).forEach(axis -> values.put(names.get(axis), point.get(axis)));
        return partition.rankOf(processor.stream()
                .mapToLong(coordinate -> coordinate.evaluate(values))
                .toArray());
    }

    private Partition partitionOf(Decomposition decomposition) {
        return decomposition.template().at(sizes, plan.machine());
    }

    static List<Point> listed(Consumer<ObjIntConsumer<long[]>> source) {
        List<Point> points = new ArrayList<>();
        source.accept((at, rank) -> points.add(new Point(at, rank)));
        return points;
    }

    static void uncoloured(IntegerSet set, ObjIntConsumer<long[]> visitor) {
        set.points().forEachOrdered(point -> visitor.accept(point, EVERY_RANK));
    }

    static void coloured(
            IntegerSet set,
            List<Coordinate> processor,
            Map<String, Long> sizes,
            Partition partition,
            ObjIntConsumer<long[]> visitor) {
        Map<String, Long> origin = new HashMap<>(sizes);
        set.dimensions().forEach(name -> origin.put(name, 0L));
        long[] constants = processor.stream()
                .mapToLong(coordinate -> coordinate.numerator().evaluate(origin))
                .toArray();
        long[][] rows = processor.stream()
                .map(coordinate -> set.dimensions().stream()
                        .mapToLong(coordinate.numerator()::coefficient)
                        .toArray())
                .toArray(long[][]::new);
        long[] virtual = new long[rows.length];
        set.points().forEachOrdered(point -> {
            for (int row = 0; row < rows.length; row++) {
                long sum = constants[row];
                for (int d = 0; d < point.length; d++) {
                    sum = Math.addExact(sum, Math.multiplyExact(rows[row][d], point[d]));
                }
                virtual[row] = Math.floorDiv(sum, processor.get(row).divisor());
            }
            visitor.accept(point, partition.rankOf(virtual));
        });
    }
}
