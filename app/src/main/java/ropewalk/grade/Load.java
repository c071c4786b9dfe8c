package ropewalk.grade;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.cost.Estimator;
import ropewalk.cost.Flow;
import ropewalk.cost.Workload;
import ropewalk.ir.Variable;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Partition;
import ropewalk.nest.Nest;
import ropewalk.nest.Shape;
import ropewalk.nest.Sizes;
import ropewalk.plan.Plan;
import ropewalk.sets.IntegerSet;
import ropewalk.transfer.Payload;

/** The work and the memory of one nest on its most loaded rank. Every rank is counted, however many there are. */
record Load(Plan plan, Nest nest, Sizes sizes) {
    double imbalance() {
        return plan.decompositionOf(nest).map(this::imbalance).orElse((double) ranks());
    }

    /** The bytes that a rank owns of the nest's arrays, and those that it receives. */
    long memory() {
        List<Flow> flows = plan.exchangesOf(nest).stream()
                .map(exchange -> Flow.at(exchange.transfer(), sizes, plan.machine()))
                .toList();
        return IntStream.range(0, ranks())
                .mapToLong(rank -> received(flows, rank)
                        + nest.shapes().entrySet().stream()
                                .mapToLong(array -> owned(array.getKey(), array.getValue(), rank))
                                .sum())
                .max()
                .orElseThrow();
    }

    private int ranks() {
        return plan.machine().ranks();
    }

    private double imbalance(Decomposition spread) {
        Workload work = Workload.of(plan.asPlanned(nest), sizes);
        Partition partition = spread.template().at(sizes, plan.machine());
        List<Coordinate> runner = spread.runnerOf(plan.asPlanned(nest));
        double largestShare = IntStream.range(0, ranks())
                .mapToDouble(rank -> work.fraction(runner, partition.shareOf(rank)))
                .max()
                .orElseThrow();
        // Back to the count, and one division, so that a ratio that equals its budget is not rounded past it.
        long busiest = Math.round(largestShare * work.iterations());
        return busiest == 0 ? 1 : (double) (busiest * ranks()) / work.iterations();
    }

    private static long received(List<Flow> flows, int rank) {
        return flows.stream()
                .flatMap(flow -> flow.bytesFor(rank, Optional.empty()).values().stream())
                .reduce(0L, Long::sum);
    }

    private long owned(Variable array, Shape shape, int rank) {
        IntegerSet all = Estimator.elementsOf(shape, sizes);
        IntegerSet own = plan.layoutOf(array)
                .map(layout -> layout.ownedBy(
                        layout.template().at(sizes, plan.machine()).shareOf(rank), shape))
                .map(set -> all.intersect(set.bind(sizes.valuesOf(set.parameters()))))
                .orElse(all);
        return own.count().longValueExact() * Payload.bytesOf(Shape.scalarOf(array.type()));
    }
}
