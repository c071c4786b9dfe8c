package ropewalk.spread;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ropewalk.ir.Trees;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Partition;
import ropewalk.procedure.Steps;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Condition;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Range;

/**
 * How the work of one run of a phase lies along the first axis of its virtual processors, from a few samples.
 *
 * @param runs how many runs this one stands for
 * @param values the sizes, and the counters around the phase
 * @param work operations on each of some evenly spaced processors of the range
 */
record Profile(double runs, Map<String, Long> values, Range range, List<Double> work) {
    private static final List<Double> FRACTIONS = List.of(1 / 6.0, 0.5, 5 / 6.0);

    /** Not the middle wave, which alone may lie evenly on two blocks. */
    private static final List<Double> WAVES = List.of(1 / 8.0, 3 / 8.0, 5 / 8.0, 7 / 8.0);
    /** The most processors of each rank that are looked at when work is added up. */
    private static final int MOST_STEPS = 64;

    static List<Profile> of(Phase phase, Map<String, Long> sizes) {
        IntegerSet times = phase.times().bind(sizes);
        if (times.isEmpty()) {
            return List.of();
        }
        List<Double> fractions = phase.depth() == 0 ? List.of(0.5) : phase.isWavefront() ? WAVES : FRACTIONS;
        double runs = times.count().doubleValue() / fractions.size();
        Condition busy = phase.busy().bind(sizes);
        return fractions.stream()
                .map(fraction -> of(phase, busy, runs, TrafficCount.at(sizes, pointAt(times, fraction))))
                .toList();
    }

    private static long[] pointAt(IntegerSet times, double fraction) {
        long[] point = new long[times.dimensions().size()];
        Condition left = Condition.of(times, times.dimensions());
        for (int depth = 0; depth < point.length; depth++) {
            Range range = left.over(Axes.TIME.names(depth, point.length))
                    .range(Axes.TIME.at(depth))
                    .orElse(new Range(0, 0));
            point[depth] = within(range, fraction);
            left = left.bind(Map.of(Axes.TIME.name(depth), point[depth]));
        }
        return point;
    }

    private static long within(Range range, double fraction) {
        return range.min() + (long) (fraction * (range.max() - range.min() + 1));
    }

    private static Profile of(Phase phase, Condition busy, double runs, Map<String, Long> values) {
        Range range = phase.isSpread()
                ? busy.bind(values)
                        .over(Axes.SENDER.names(phase.dimensions()))
                        .range(Affine.variable(Axes.SENDER.name(0)))
                        .orElse(new Range(0, -1))
                : new Range(0, 0);
        List<Double> work = new ArrayList<>();
        for (double fraction : range.max() > range.min() ? FRACTIONS : List.of(0.5)) {
            Map<String, Long> here = new HashMap<>(values);
            here.put(Axes.SENDER.name(0), within(range, fraction));
            work.add(phase.placements().stream()
                    .mapToDouble(placement -> operations(placement, phase.dimensions(), here))
                    .sum());
        }
        return new Profile(runs, values, range, work);
    }

    private static double operations(Placement placement, int dimensions, Map<String, Long> values) {
        Instruction instruction = placement.instruction();
        IntegerSet instances = placement
                .asWriter()
                .bind(values)
                .exists(Axes.SENDER.names(dimensions))
                .over(Axes.WRITER.names(instruction.depth()));
        long each = Steps.all(instruction.body())
                .flatMap(step -> Steps.expressions(step).stream())
                .flatMap(Trees::subexpressions)
                .count();
        return instances.count().doubleValue() * each;
    }

    /** The line through the two nearest samples. */
    private double workAt(long processor) {
        if (work.size() == 1) {
            return work.get(0);
        }
        double position = (processor - range.min() + 0.5) / (range.max() - range.min() + 1) * work.size() - 0.5;
        int left = position < 1 ? 0 : 1;
        return Math.max(0, work.get(left) + (position - left) * (work.get(left + 1) - work.get(left)));
    }

    double total() {
        return work.stream().mapToDouble(each -> each).average().orElse(0) * (range.max() - range.min() + 1);
    }

    /** The mean over the places at which the range may start in a block, since it moves from run to run. */
    private double cyclicShare(int block, int places) {
        long length = Math.max(1, range.max() - range.min() + 1);
        long period = (long) block * places;
        long left = length % period;
        // What is left after the whole rounds starts in one block, may fill the next, and may wrap round to the first.
        double most = IntStream.rangeClosed(1, block)
                .mapToLong(first -> Math.max(
                        Math.min(left, first) + Math.max(0, left - first - (period - block)),
                        Math.min(block, left - first)))
                .average()
                .orElseThrow();
        return (length / period * block + most) / length;
    }

    /** The part of the work that the busiest rank has. */
    double largestShare(Partition partition, Mapping mapping) {
        int places = partition.grid().extents().get(0);
        long others = partition.grid().size() / places;
        if (mapping instanceof Mapping.BlockCyclic cyclic) {
            return cyclicShare(cyclic.size(), places) / others;
        }
        double[] loads = new double[places];
        long[] processor = new long[partition.grid().dimensions()];
        long step = 1 + (range.max() - range.min()) / ((long) MOST_STEPS * places);
        for (processor[0] = range.min(); processor[0] <= range.max(); processor[0] += step) {
            loads[partition.grid().coordinate(partition.rankOf(processor), 0)] += workAt(processor[0]);
        }
        double all = IntStream.range(0, places).mapToDouble(z -> loads[z]).sum();
        double most =
                IntStream.range(0, places).mapToDouble(z -> loads[z]).max().orElse(0);
        return all == 0 ? 1 : most / all / others;
    }
}
