package ropewalk.cost;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.ir.Variable;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Partition;
import ropewalk.mapping.Share;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Shape;
import ropewalk.nest.Sizes;
import ropewalk.plan.Plan;
import ropewalk.sets.IntegerSet;
import ropewalk.transfer.Payload;

/**
 * What one run of a nest costs under a plan, by itself.
 *
 * @param traffic between all ranks, in the nest's exchanges and reductions
 * @param imbalance the time of the busiest rank over that of an even share of the work; 1 is perfect
 * @param memoryBytes the most that a rank holds of the arrays that the nest reads and builds
 * @param planSeconds the model's time for the whole program
 * @param exact whether every rank was counted; beyond {@value #MOST_COUNTED} ranks, that many stand for all
 */
public record NestCost(Traffic traffic, double imbalance, long memoryBytes, double planSeconds, boolean exact) {
    private static final int MOST_COUNTED = 16;
    private static final double GOLDEN_RATIO = 1.618033988749895;

    public static NestCost of(Plan plan, Nest nest, Sizes sizes, Estimator estimator) {
        return of(plan, nest, sizes, estimator, Math.min(plan.machine().ranks(), MOST_COUNTED));
    }

    /** The cost from {@code counted} of the ranks. */
    public static NestCost of(Plan plan, Nest nest, Sizes sizes, Estimator estimator, int counted) {
        Machine machine = plan.machine();
        Workload work = estimator.workloadOf(plan.asPlanned(nest));
        boolean exact = counted == machine.ranks();
        List<Flow> flows = plan.exchangesOf(nest).stream()
                .map(exchange -> Flow.at(exchange.transfer(), sizes, machine))
                .toList();
        Traffic sum = Traffic.NONE;
        double imbalance = 0;
        long memory = 0;
        for (int rank : IntStream.range(0, counted)
                .map(k -> exact ? k : scattered(k, machine.ranks()))
                .toArray()) {
            Traffic received = flows.stream()
                    .map(flow -> exact ? Traffic.of(flow.bytesFor(rank, Optional.empty())) : flow.estimateFor(rank))
                    .reduce(Traffic.NONE, Traffic::plus);
            sum = sum.plus(received);
            memory = Math.max(memory, received.bytes() + ownedBytes(plan, nest, sizes, rank));
            long own = plan.decompositionOf(nest)
                    .map(spread -> work.count(
                            spread.runnerOf(plan.asPlanned(nest)),
                            partition(spread, plan, sizes).shareOf(rank)))
                    .orElse(work.iterations());
            imbalance = Math.max(
                    imbalance,
                    (double) own * machine.ranks() / Math.max(1, work.iterations()) / estimator.relativeSpeed(rank));
        }
        Traffic all = exact
                ? sum
                : new Traffic(sum.bytes() / counted, 0)
                        .times(machine.ranks())
                        .plus(new Traffic(0, sum.messages() * machine.ranks() / counted));
        return new NestCost(
                all.plus(reductions(plan, nest)), Math.max(1, imbalance), memory, estimator.seconds(plan), exact);
    }

    /** Steps of the golden ratio spread evenly, and unlike equal steps do not keep to one column of a grid. */
    private static int scattered(int sample, int ranks) {
        return (int) ((0.5 + sample * GOLDEN_RATIO) % 1 * ranks);
    }

    private static Partition partition(Decomposition decomposition, Plan plan, Sizes sizes) {
        return decomposition.template().at(sizes, plan.machine());
    }

    /** The traffic of the reductions of one run of a nest. */
    public static Traffic reductions(Plan plan, Nest nest) {
        return plan.combinedBy(nest).stream()
                .map(Output::target)
                .map(target -> Traffic.ofReduction(
                        Payload.bytesOf(Shape.scalarOf(target.type())),
                        plan.machine().ranks()))
                .reduce(Traffic.NONE, Traffic::plus);
    }

    private static long ownedBytes(Plan plan, Nest nest, Sizes sizes, int rank) {
        long bytes = 0;
        for (Map.Entry<Variable, Shape> entry : nest.shapes().entrySet()) {
            Shape shape = entry.getValue();
            IntegerSet held = Estimator.elementsOf(shape, sizes);
            Optional<Layout> layout = plan.layoutOf(entry.getKey());
            if (layout.isPresent()) {
                Share share = layout.get().template().at(sizes, plan.machine()).shareOf(rank);
                held = held.intersect(sizes.bind(layout.get().ownedBy(share, shape)));
            }
            bytes += Flow.count(held)
                    * Payload.bytesOf(Shape.scalarOf(entry.getKey().type()));
        }
        return bytes;
    }
}
