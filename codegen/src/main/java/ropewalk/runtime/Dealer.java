package ropewalk.runtime;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** Takes whole arrays apart and puts them together: inputs from rank 0, results to it, and bounds to everyone. */
final class Dealer {
    private final Channel channel;
    private final Heap heap;
    private final Rows rows;
    private final Parcels parcels;

    Dealer(Channel channel, Heap heap, Rows rows, Parcels parcels) {
        this.channel = channel;
        this.heap = heap;
        this.rows = rows;
        this.parcels = parcels;
    }

    /** Each rank's own part of an array that rank 0 has whole and of which the others have the bounds. */
    Array scatter(Array whole, Ownership ownership) {
        Array part = channel.size() == 1 ? rows.copy(whole) : rows.hollowCopy(whole);
        part.ownership = ownership;
        Box box = ownership.boxOf(part);
        if (channel.rank() != 0) {
            parcels.receive(part, box, Map.of(0, own(part)), Purpose.SCATTER);
        } else if (channel.size() > 1) {
            byOwner(part, owner -> true).forEach((owner, runs) -> {
                if (owner == 0) {
                    parcels.copy(whole, part, box, runs);
                } else {
                    parcels.send(owner, whole, box, runs, Purpose.SCATTER);
                }
            });
        }
        return part;
    }

    /** Makes a distributed array whole on rank 0. */
    void gather(Array array) {
        Box box = Ownership.of(array).boxOf(array);
        if (channel.rank() == 0) {
            parcels.receive(array, box, byOwner(array, owner -> owner != 0), Purpose.GATHER);
        } else {
            parcels.send(0, array, box, own(array), Purpose.GATHER);
        }
    }

    /** Tells every rank the bounds of the arrays that the owners have put {@code depth} subscripts down. */
    void shareBounds(Array array, int depth) {
        Ownership ownership = Ownership.of(array);
        Wire mine = Wire.writer(false);
        Rows.forEach(array, depth, (path, placed) -> {
            if (ownership.ownerOf(path) == channel.rank()) {
                mine.write(placed);
            }
        });
        Wire[] theirs = new Wire[channel.size()];
        for (int peer = 0; peer < channel.size(); peer++) {
            if (peer != channel.rank()) {
                channel.sendSized(peer, mine.message(), Purpose.CONTROL);
            }
        }
        for (int peer = 0; peer < channel.size(); peer++) {
            if (peer != channel.rank()) {
                theirs[peer] = Wire.reader(false, channel.receiveSized(peer, Purpose.CONTROL));
            }
        }
        Rows.forEach(array, depth, (path, missing) -> {
            int owner = ownership.ownerOf(path);
            if (owner != channel.rank()) {
                heap.set(rows.own(array, path, depth - 1), path[depth - 1], (Array) theirs[owner].read(rows));
            }
        });
    }

    private Runs own(Array array) {
        return byOwner(array, owner -> owner == channel.rank()).getOrDefault(channel.rank(), Runs.NONE);
    }

    private static Map<Integer, Runs> byOwner(Array array, IntPredicate wanted) {
        Ownership ownership = Ownership.of(array);
        Box box = ownership.boxOf(array);
        Map<Integer, Runs.Builder> builders = new TreeMap<>();
        Rows.forEach(
                array,
                box.rank() - 1,
                (path, row) -> ownership.split(path, row.low, row.high, (owner, from, to) -> {
                    if (wanted.test(owner)) {
                        builders.computeIfAbsent(owner, unused -> new Runs.Builder())
                                .add(box.number(path, from), box.number(path, to) + 1);
                    }
                }));
        Map<Integer, Runs> runs = new TreeMap<>();
        builders.forEach((owner, builder) -> runs.put(owner, builder.build()));
        return runs;
    }
}
