package ropewalk.cost;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import ropewalk.decompose.Candidates;
import ropewalk.ir.Statement;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Partition;
import ropewalk.mapping.Share;
import ropewalk.nest.Nest;
import ropewalk.nest.Outline;
import ropewalk.nest.Shape;
import ropewalk.nest.Site;
import ropewalk.nest.Sizes;
import ropewalk.plan.Exchange;
import ropewalk.plan.Plan;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.IntegerSet;
import ropewalk.transfer.Transfer;

/**
 * The time of a plan under the model: for each nest and each exchange, that of the slowest of a few ranks, in the
 * middle and at the corners of the grid. So the effort depends neither on the sizes nor on the number of ranks. It
 * remembers what it has counted, and is not for several threads at once.
 */
public final class Estimator {
    private record Run(String nest, Decomposition decomposition) {}

    private final CostModel model;
    private final Sizes sizes;
    private final Machine machine;
    private final IdentityHashMap<Nest, Workload> workloads = new IdentityHashMap<>();
    private final Map<Run, Double> workSeconds = new HashMap<>();
    private final IdentityHashMap<Transfer, Traffic> received = new IdentityHashMap<>();

    public Estimator(CostModel model, Sizes sizes, Machine machine) {
        this.model = model;
        this.sizes = sizes;
        this.machine = machine;
    }

    public Workload workloadOf(Nest nest) {
        return workloads.computeIfAbsent(nest, unused -> Workload.of(nest, sizes));
    }

    public double seconds(Plan plan) {
        return seconds(plan, site -> true, Double.POSITIVE_INFINITY);
    }

    /**
     * The time of a plan, or infinity for one that is too hard to count.
     *
     * @param waits the sites at which latency counts
     * @param enough a time at which counting may stop, since the plan has lost
     */
    public double seconds(Plan plan, Predicate<Site> waits, double enough) {
        try {
            double total = 0;
            for (Site site : plan.outline().sites()) {
                if (site instanceof Site.OfNest at) {
                    double waiting = waits.test(site) ? collectiveSteps(plan, at.nest()) * model.latency() : 0;
                    total += runs(site.around()) * (work(plan, at.nest()) + waiting);
                }
            }
            for (Exchange exchange : plan.exchanges()) {
                if (total >= enough) {
                    break;
                }
                Traffic traffic = received.computeIfAbsent(exchange.transfer(), this::mostReceived);
                double waiting = waits.test(exchange.site()) ? traffic.messages() * model.latency() : 0;
                total += runs(exchange.around()) * (traffic.bytes() * model.perByte() + waiting);
            }
            return total;
        } catch (BudgetExceeded e) {
            return Double.POSITIVE_INFINITY;
        }
    }

    private static double runs(List<Statement> around) {
        return Math.pow(CostModel.TRIPS, (double)
                around.stream().filter(Statement.While.class::isInstance).count());
    }

    /** The messages in a row that a nest's reductions take, and the sharing of bounds that only the run knows. */
    private int collectiveSteps(Plan plan, Nest nest) {
        int treeHeight = Integer.SIZE - Integer.numberOfLeadingZeros(machine.ranks() - 1);
        boolean sharesBounds = plan.decompositionOf(nest).isPresent()
                && nest.results().values().stream().anyMatch(shape -> shape.rank() > nest.depth());
        return 2 * treeHeight * plan.combinedBy(nest).size() + (sharesBounds ? machine.ranks() - 1 : 0);
    }

    /** The indices of an array at the given sizes. */
    public static IntegerSet elementsOf(Shape shape, Sizes sizes) {
        return sizes.bind(IntegerSet.of(shape.indices(), List.of(), shape.constraints()));
    }

    private double work(Plan plan, Nest nest) {
        Workload workload = workloadOf(nest);
        Optional<Decomposition> decomposition = plan.decompositionOf(nest);
        if (decomposition.isEmpty()) {
            return workload.operations() * model.perOperation();
        }
        return workSeconds.computeIfAbsent(
                new Run(nest.id(), decomposition.get()), run -> slowestRank(plan.outline(), nest, run.decomposition()));
    }

    private double slowestRank(Outline outline, Nest nest, Decomposition decomposition) {
        Workload workload = workloadOf(nest);
        Partition partition = decomposition.template().at(sizes, machine);
        List<Coordinate> runner = decomposition.runnerOf(nest);
        double perOperation = perOperation(outline, nest, decomposition);
        double perIteration =
                decomposition.template().mapping() instanceof Mapping.BlockCyclic cyclic && nest.depth() == 1
                        ? model.perRow() / cyclic.size()
                        : 0;
        return samples(partition.grid())
                .mapToDouble(rank -> {
                    Share share = partition.shareOf(rank);
                    double computing = workload.fraction(runner, share) * workload.operations() * perOperation;
                    double changingBlocks = perIteration == 0 ? 0 : perIteration * workload.count(1, runner, share);
                    double startingRows = workload.count(nest.depth() - 1, runner, share) * model.perRow();
                    return (computing + changingBlocks + startingRows) / relativeSpeed(rank);
                })
                .max()
                .orElseThrow();
    }

    private double perOperation(Outline outline, Nest nest, Decomposition decomposition) {
        boolean wholeRows = Candidates.singleLoops(nest).contains(decomposition.matrix())
                && (decomposition.levels() < nest.depth() || nest.depth() == 1);
        boolean lopsided = decomposition.template().mapping() instanceof Mapping.Block
                && machine.ranks() > 1
                && Unevenness.of(outline, nest).isPresent();
        return model.perOperation()
                * (wholeRows ? 1 : CostModel.BROKEN_LOOP_FACTOR)
                * (lopsided ? CostModel.UNEVEN_FACTOR : 1);
    }

    double relativeSpeed(int rank) {
        return machine.weight(rank)
                / IntStream.range(0, machine.ranks())
                        .map(machine::weight)
                        .average()
                        .orElseThrow();
    }

    private Traffic mostReceived(Transfer transfer) {
        Flow flow = Flow.at(transfer, sizes, machine);
        Partition readers = flow.readers();
        return samples((readers == null ? flow.owners() : readers).grid())
                .mapToObj(flow::estimateFor)
                .reduce(
                        Traffic.NONE,
                        (a, b) -> new Traffic(Math.max(a.bytes(), b.bytes()), Math.max(a.messages(), b.messages())));
    }

    private static IntStream samples(Grid grid) {
        int middle = grid.extents().stream().reduce(0, (rank, extent) -> rank * extent + extent / 2);
        int lastRow = (int) grid.size() - (int) grid.size() / grid.extents().get(0);
        // A transpose leaves the ranks on the diagonal alone, so the corners off it are looked at too.
        return IntStream.of(
                        0,
                        middle,
                        (int) grid.size() - 1,
                        lastRow,
                        grid.extents().get(grid.dimensions() - 1) - 1)
                .distinct();
    }
}
