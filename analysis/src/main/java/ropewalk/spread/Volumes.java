package ropewalk.spread;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import ropewalk.mapping.Partition;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Range;

/** Estimates how much one part of an exchange moves, from a few of its blocks. It takes no longer for more ranks. */
final class Volumes {
    private static final int MOST_BLOCKS = 2;
    private static final int MOST_RECEIVERS = 3;

    private final int ranks;
    private final IdentityHashMap<Part, List<IntegerSet>> reach = new IdentityHashMap<>();

    Volumes(int ranks) {
        this.ranks = ranks;
    }

    /** So many ranks send so many bytes in all, each to so many peers. */
    record Sending(double bytes, double senders, double peers) {}

    Sending of(Part part, Map<String, Long> values, List<Partition> partitions) {
        if (!(part.senders() instanceof Holder.Blocks blocks)) {
            return fromBlock(part, 0, values, partitions);
        }
        Partition partition = partitions.get(blocks.template());
        List<Range> box = reachOf(part).subList(0, blocks.dimensions()).stream()
                .map(line -> Processors.ends(line, values))
                .toList();
        if (box.stream().anyMatch(range -> range.max() < range.min())) {
            return new Sending(0, 1, 0);
        }
        Range first = box.get(0);
        long[] samples = LongStream.of(first.min(), (first.min() + first.max()) / 2, first.max())
                .distinct()
                .toArray();
        double bytes = 0;
        double peers = 0;
        double widths = 0;
        for (long sample : samples) {
            long[] processor = box.stream().mapToLong(Range::min).toArray();
            processor[0] = sample;
            int sender = partition.rankOf(processor);
            Map<String, Long> block = new HashMap<>(values);
            for (int axis = 0; axis < box.size(); axis++) {
                Range own = partition.blockAround(axis, processor[axis], box.get(axis));
                block.put(Axes.SENDER.first(axis), own.min());
                block.put(Axes.SENDER.last(axis), own.max());
                widths += axis == 0 ? own.max() - own.min() + 1 : 0;
            }
            Sending one = fromBlock(part, sender, block, partitions);
            bytes += one.bytes();
            peers = Math.max(peers, one.peers());
        }
        double across =
                (double) partition.grid().size() / partition.grid().extents().get(0);
        return new Sending(
                bytes / widths * (first.max() - first.min() + 1) * across,
                partition.ranksMeeting(box).size(),
                peers);
    }

    private Sending fromBlock(Part part, int sender, Map<String, Long> values, List<Partition> partitions) {
        IntegerSet scanned = part.scanned().bind(values);
        double width = Part.bytesOf(part.array());
        if (!(part.receivers() instanceof Holder.Blocks blocks)) {
            int peers = part.receivers().equals(Holder.Fixed.EVERYONE) ? ranks - 1 : Integer.signum(sender);
            double bytes = peers == 0 ? 0 : scanned.count().doubleValue() * width * peers;
            return new Sending(bytes, 1, bytes == 0 ? 0 : peers);
        }
        Partition partition = partitions.get(blocks.template());
        List<Range> box = reachOf(part).stream()
                .skip(part.senders().dimensions())
                .map(line -> Processors.ends(line, values))
                .toList();
        List<Integer> receivers = box.stream().anyMatch(range -> range.max() < range.min())
                ? List.of()
                : partition.ranksMeeting(box).stream()
                        .filter(rank -> rank != sender)
                        .toList();
        double bytes = 0;
        for (int receiver : receivers.subList(0, Math.min(receivers.size(), MOST_RECEIVERS))) {
            Map<String, Long> block = new HashMap<>();
            for (int axis = 0; axis < box.size(); axis++) {
                List<Range> own = partition.blocks(receiver, axis, box.get(axis), MOST_BLOCKS);
                block.put(
                        Axes.RECEIVER.first(axis),
                        own.isEmpty() ? 1 : own.get(0).min());
                block.put(
                        Axes.RECEIVER.last(axis),
                        own.isEmpty() ? 0 : own.get(own.size() - 1).max());
            }
            bytes += scanned.bind(block).count().doubleValue() * width;
        }
        return new Sending(
                bytes * Math.max(1, (double) receivers.size() / MOST_RECEIVERS), 1, bytes == 0 ? 0 : receivers.size());
    }

    /** The senders along each axis, then the receivers. */
    private List<IntegerSet> reachOf(Part part) {
        return reach.computeIfAbsent(part, unused -> {
            List<IntegerSet> lines = new ArrayList<>();
            for (int axis = 0; axis < part.senders().dimensions(); axis++) {
                lines.add(part.sending(axis));
            }
            for (int axis = 0; axis < part.receivers().dimensions(); axis++) {
                lines.add(part.receiving(axis));
            }
            return lines;
        });
    }
}
