package ropewalk.runtime;

import java.util.Map;

/** Arrays of totals to which many ranks contribute. Each rank adds up its own terms, and sends the sums to the owners. */
final class Totals {
    private final Channel channel;
    private final Rows rows;

    Totals(Channel channel, Rows rows) {
        this.channel = channel;
        this.rows = rows;
    }

    void accumulate(String name, Array array, double term, int[] element) {
        Array row = started(name, array, element, element.length - 1);
        Reduction reduction = new Reduction(name, row.kind);
        int slot = element[element.length - 1] - row.origin;
        reduction.set(row.data, slot, reduction.apply(reduction.get(row.data, slot), term));
    }

    /** Adds the partial totals of the peers, in the order of their ranks, to those that this rank owns. */
    void collect(String name, Array array, Map<Integer, Runs> byPeer, Purpose purpose) {
        Ownership ownership = Ownership.of(array);
        Box box = ownership.boxOf(array);
        // An element with no terms at all is the identity.
        Rows.forEach(
                array,
                box.rank() - 1,
                (path, row) -> ownership.splitOwn(
                        channel.rank(), path, row, (owner, from, to) -> started(name, array, path, path.length)));
        byPeer.forEach((peer, runs) -> {
            Reduction reduction = new Reduction(name, Parcels.kindOf(array, box, runs));
            Object message = channel.receive(peer, reduction.kind(), runs.elements(), purpose);
            Parcels.forEachRun(array, box, runs, (data, slot, offset, length) -> {
                for (int k = 0; k < length; k++) {
                    reduction.set(
                            data,
                            slot + k,
                            reduction.apply(reduction.get(data, slot + k), reduction.get(message, offset + k)));
                }
            });
        });
    }

    /** A row, filled with the identity when it is first asked for. */
    private Array started(String name, Array array, int[] path, int depth) {
        Array row = rows.own(array, path, depth);
        if (row.capacity == 0) {
            rows.hold(row, row.low, row.high);
            Reduction reduction = new Reduction(name, row.kind);
            for (int slot = 0; slot < row.capacity; slot++) {
                reduction.set(row.data, slot, reduction.identity());
            }
        }
        return row;
    }
}
