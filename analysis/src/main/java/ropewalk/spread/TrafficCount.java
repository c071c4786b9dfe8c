package ropewalk.spread;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;
import ropewalk.ir.Variable;
import ropewalk.mapping.Partition;
import ropewalk.mapping.Share;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Condition;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;

/**
 * The traffic of a distribution, counted from its sets. It goes by each rank's share of the virtual processors, and not
 * by the blocks and runs through which the generated code goes.
 */
public final class TrafficCount {
    /** The most sets that one count may look at. */
    private static final long MOST_SETS = 200_000;

    private final Distribution distribution;
    private final Map<String, Long> sizes;
    private final int ranks;
    private final List<Partition> partitions;

    /** The sizes give every parameter of the distribution's region. */
    public TrafficCount(Distribution distribution, Map<String, Long> sizes, int ranks) {
        this.distribution = distribution;
        this.sizes = sizes;
        this.ranks = ranks;
        this.partitions = distribution.templates().stream()
                .map(template -> template.at(sizes, ranks))
                .toList();
    }

    /**
     * The exchanges of a whole run, of which only the sizes are used. Empty if they are too many or too hard to count.
     *
     * @param distributions in the order in which the program was given them
     */
    public static Optional<Traffic> predict(List<Distribution> distributions, RunRecord run) {
        Traffic total = Traffic.NONE;
        for (RunRecord.RegionRecord region : run.regions()) {
            Distribution distribution = distributions.get(region.number());
            Iterator<Long> values = region.values().iterator();
            Map<String, Long> sizes = new HashMap<>();
            distribution.scop().parameters().keySet().forEach(name -> sizes.put(name, values.next()));
            Optional<Traffic> once =
                    new TrafficCount(distribution, sizes, run.ranks().size()).exchanges();
            if (once.isEmpty()) {
                return once;
            }
            total = total.plus(once.get().times(region.runs()));
        }
        return run.complete() ? Optional.of(total) : Optional.empty();
    }

    /** What passes between the scatter and the gather. */
    public Optional<Traffic> exchanges() {
        Traffic total = Traffic.NONE;
        try {
            for (Phase phase : distribution.phases()) {
                Distribution.Step step = distribution.stepOf(phase);
                long sets = (long) step.exchange().parts().size() * ranks * (ranks - 1)
                        + step.totals().size();
                if (sets == 0) {
                    continue;
                }
                IntegerSet times = phase.times().bind(sizes);
                if (times.count().longValue() > MOST_SETS / sets) {
                    return Optional.empty();
                }
                total = times.points().map(time -> after(step, at(sizes, time))).reduce(total, Traffic::plus);
            }
        } catch (BudgetExceeded e) {
            return Optional.empty();
        }
        return Optional.of(total);
    }

    /** The scatter and the gather, without what slices that are found at run time have written. */
    Traffic handover() {
        List<Condition> scattered = flowsOf(distribution.scatter(), sizes);
        List<Condition> gathered = flowsOf(distribution.gather(), sizes);
        Traffic total = Traffic.NONE;
        for (int peer = 1; peer < ranks; peer++) {
            total = total.plus(message(distribution.scatter(), scattered, 0, peer))
                    .plus(message(distribution.gather(), gathered, peer, 0));
        }
        return total;
    }

    static Map<String, Long> at(Map<String, Long> sizes, long[] time) {
        Map<String, Long> values = new HashMap<>(sizes);
        IntStream.range(0, time.length).forEach(depth -> values.put(Axes.TIME.name(depth), time[depth]));
        return values;
    }

    private Traffic after(Distribution.Step step, Map<String, Long> values) {
        return step.totals().stream()
                .filter(total -> !total.element().bind(values).isEmpty())
                .map(total -> new Traffic(Part.bytesOf(total.reduction().variable()), 1).times(ranks - 1))
                .reduce(of(step.exchange(), values), Traffic::plus);
    }

    private Traffic of(Transfer transfer, Map<String, Long> values) {
        List<Condition> flows = flowsOf(transfer, values);
        Traffic total = Traffic.NONE;
        for (int sender = 0; sender < ranks; sender++) {
            for (int receiver = 0; receiver < ranks; receiver++) {
                total = sender == receiver ? total : total.plus(message(transfer, flows, sender, receiver));
            }
        }
        return total;
    }

    private static List<Condition> flowsOf(Transfer transfer, Map<String, Long> values) {
        return transfer.parts().stream().map(part -> part.flow().bind(values)).toList();
    }

    private Traffic message(Transfer transfer, List<Condition> flows, int sender, int receiver) {
        long bytes = bytes(transfer.parts(), flows, sender, receiver);
        return new Traffic(bytes, Long.signum(bytes));
    }

    private long bytes(List<Part> parts, List<Condition> flows, int sender, int receiver) {
        Map<Variable, IntegerSet> moved = new LinkedHashMap<>();
        for (int k = 0; k < parts.size(); k++) {
            Part part = parts.get(k);
            Condition sent = heldBy(sender, part.senders(), Axes.SENDER, flows.get(k));
            Condition received = heldBy(receiver, part.receivers(), Axes.RECEIVER, sent);
            moved.merge(part.array(), received.over(part.element()), IntegerSet::union);
        }
        return moved.entrySet().stream()
                .mapToLong(entry -> entry.getValue().count().longValueExact() * Part.bytesOf(entry.getKey()))
                .sum();
    }

    private Condition heldBy(int rank, Holder holder, Axes processor, Condition flow) {
        if (holder instanceof Holder.Blocks blocks) {
            Share share = partitions.get(blocks.template()).shareOf(rank);
            return flow.and(processor.in(share))
                    .exists(Lists.concat(processor.names(blocks.dimensions()), processor.rounds(share)));
        }
        return rank == 0 || holder.equals(Holder.Fixed.EVERYONE) ? flow : Condition.FALSE;
    }
}
