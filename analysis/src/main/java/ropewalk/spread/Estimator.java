package ropewalk.spread;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Partition;

/** Estimates what a distribution costs from a few runs of each phase, and finds the mappings under which it costs least. */
final class Estimator {
    static final double SECONDS_PER_MESSAGE = 2e-6;
    static final double SECONDS_PER_BYTE = 0.3e-9;

    /** Cyclic blocks of single iterations have this size, so that neighbours mostly share a rank and a cache line. */
    private static final int CYCLE = 16;

    /** The shortest first, since it also suits more ranks and smaller sizes. */
    private static final List<Integer> TILES_IN_CYCLE = List.of(1, 2, 4);

    /** Another mapping must be this much quicker than plain blocks, which the samples may wrong. */
    private static final double CLEAR_GAIN = 0.95;

    private final Map<String, Long> sizes;
    private final int ranks;
    private final Map<Phase, List<Profile>> profiles = new LinkedHashMap<>();
    /** By the mappings of the templates, which are all that differs between the distributions that it is asked about. */
    private final Map<List<Mapping>, Cost> costs = new HashMap<>();

    private final Volumes volumes;
    private final double operations;
    private final double secondsPerOperation;

    /** The seconds are those that the distribution's schedule takes on one rank. */
    Estimator(Distribution distribution, Map<String, Long> sizes, int ranks, double seconds) {
        this(distribution, sizes, ranks, operations -> operations == 0 ? 0 : seconds / operations);
    }

    private Estimator(Distribution distribution, Map<String, Long> sizes, int ranks, DoubleUnaryOperator pace) {
        this.sizes = sizes;
        this.ranks = ranks;
        this.volumes = new Volumes(ranks);
        distribution.phases().forEach(phase -> profiles.put(phase, Profile.of(phase, sizes)));
        this.operations = profiles.values().stream()
                .flatMap(List::stream)
                .mapToDouble(profile -> profile.runs() * profile.total())
                .sum();
        this.secondsPerOperation = pace.applyAsDouble(operations);
    }

    /** With operations that take as long, at other sizes. */
    Estimator at(Distribution distribution, Map<String, Long> otherSizes) {
        return new Estimator(distribution, otherSizes, ranks, unused -> secondsPerOperation);
    }

    double sequentialSeconds() {
        return operations * secondsPerOperation;
    }

    /** Improves one template at a time, starting from blocks. */
    Distribution mapped(Distribution blocks, BooleanSupplier mayCycle) {
        Distribution best = blocks;
        for (int template = 0; template < blocks.templates().size(); template++) {
            Distribution start = best;
            double work = computing(start);

            for (Mapping mapping : alternatives(start, template)) {
                List<Processors> templates = new ArrayList<>(start.templates());
                templates.set(template, templates.get(template).with(mapping));
                Distribution other = start.with(templates);
                double saved = work - computing(other);
                // Counting its traffic is dear, and is not worth it if exchanges take nearly all the time anyway.
                if (saved > (1 - CLEAR_GAIN) * work
                        && saved > (1 - CLEAR_GAIN) * costOf(start).seconds()
                        && costOf(other).seconds() < CLEAR_GAIN * costOf(best).seconds()
                        && (mapping instanceof Mapping.Block || mayCycle.getAsBoolean())) {
                    best = other;
                }
            }
        }
        return best;
    }

    private static List<Mapping> alternatives(Distribution distribution, int template) {
        boolean tiled = distribution.phases().stream()
                .anyMatch(phase -> distribution.stepOf(phase).runners() instanceof Holder.Blocks blocks
                        && blocks.template() == template
                        && phase.isTiled());
        Stream<Mapping> balanced = Stream.of(1, -1, 2, -2).map(Mapping.Block::new);
        return Stream.concat(
                        balanced,
                        (tiled ? TILES_IN_CYCLE : List.of(CYCLE)).stream().map(Mapping.BlockCyclic::new))
                .toList();
    }

    private List<Partition> partitions(Distribution distribution) {
        return distribution.templates().stream()
                .map(template -> template.at(sizes, ranks))
                .toList();
    }

    private double computing(Distribution distribution) {
        List<Partition> partitions = partitions(distribution);
        double busiest = 0;
        for (Map.Entry<Phase, List<Profile>> phase : profiles.entrySet()) {
            for (Profile profile : phase.getValue()) {
                double share = distribution.stepOf(phase.getKey()).runners() instanceof Holder.Blocks blocks
                        ? profile.largestShare(
                                partitions.get(blocks.template()),
                                distribution.templates().get(blocks.template()).mapping())
                        : 1;
                // Rank 0 goes through the other ranks' slices again, to find what they have written.
                busiest += profile.runs() * profile.total() * (phase.getKey().isWalk() ? 1 + share : share);
            }
        }
        return busiest * secondsPerOperation;
    }

    Cost costOf(Distribution distribution) {
        return costs.computeIfAbsent(
                distribution.templates().stream().map(Processors::mapping).toList(), unused -> priced(distribution));
    }

    private Cost priced(Distribution distribution) {
        List<Partition> partitions = partitions(distribution);
        Cost total = new Cost(computing(distribution), 0, 0, 0);
        for (Map.Entry<Phase, List<Profile>> phase : profiles.entrySet()) {
            Distribution.Step step = distribution.stepOf(phase.getKey());
            for (Profile profile : phase.getValue()) {
                total = total.plus(after(step, phase.getKey(), profile.values(), partitions)
                        .times(profile.runs()));
            }
        }
        return total;
    }

    private Cost after(Distribution.Step step, Phase phase, Map<String, Long> values, List<Partition> partitions) {
        double bytes = 0;
        double slowest = 0;
        double peers = 0;
        double messages = 0;
        for (Part part : step.exchange().parts()) {
            Volumes.Sending sending = volumes.of(part, values, partitions);
            bytes += sending.bytes();
            slowest += sending.bytes() / sending.senders();
            peers = Math.max(peers, sending.peers());
            messages = Math.max(messages, sending.peers() * sending.senders());
        }
        double combining = step.totals().size() * (ranks - 1.0);
        // A wait that comes only once belongs with the start of the region.
        double waits = phase.depth() == 0 ? 0 : peers + combining;
        return new Cost(0, waits * SECONDS_PER_MESSAGE + slowest * SECONDS_PER_BYTE, bytes, messages + combining);
    }
}
