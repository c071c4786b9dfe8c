package ropewalk.runtime;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Moves runs of an array's elements between ranks, all those for one peer in one message. */
final class Parcels {
    /** Takes a run by its place in its row's buffer and in the message. */
    interface RunVisitor {
        void visit(Object data, int slot, int offset, int length);
    }

    private final Channel channel;
    private final Rows rows;

    /** The last message from each peer, once it is unpacked. The next one to that peer is often as long. */
    private final Map<Integer, Object> spares = new HashMap<>();

    Parcels(Channel channel, Rows rows) {
        this.channel = channel;
        this.rows = rows;
    }

    void send(int peer, Array array, Box box, Runs runs, Purpose purpose) {
        if (runs.count() > 0) {
            Kind kind = kindOf(array, box, runs);
            Object message = bufferFor(peer, kind, runs.elements());
            forEachRun(
                    array,
                    box,
                    runs,
                    (data, slot, offset, length) -> System.arraycopy(data, slot, message, offset, length));
            channel.send(peer, kind, message, purpose);
        }
    }

    /** Receives from each peer of the map. Room is made first, so that no row moves more than once. */
    void receive(Array array, Box box, Map<Integer, Runs> byPeer, Purpose purpose) {
        Runs.Builder all = new Runs.Builder();
        byPeer.values().forEach(all::addAll);
        makeRoom(array, box, all.build());
        byPeer.forEach((peer, runs) -> {
            if (runs.count() > 0) {
                Object message = channel.receive(peer, kindOf(array, box, runs), runs.elements(), purpose);
                unpack(message, array, box, runs);
                spares.put(peer, message);
            }
        });
    }

    /** Copies within this rank, between arrays with the same bounds. */
    void copy(Array from, Array to, Box box, Runs runs) {
        makeRoom(to, box, runs);
        int[] path = new int[box.rank() - 1];
        for (int run = 0; run < runs.count(); run++) {
            int first = box.locate(runs.start(run), path);
            Array source = row(from, path);
            Array target = row(to, path);
            System.arraycopy(source.data, first - source.origin, target.data, first - target.origin, runs.length(run));
        }
    }

    private void makeRoom(Array array, Box box, Runs runs) {
        int[] path = new int[box.rank() - 1];
        for (int run = 0; run < runs.count(); run++) {
            int first = box.locate(runs.start(run), path);
            long rowEnd = box.number(path, box.high(path.length));
            long start = runs.start(run);
            while (run + 1 < runs.count() && runs.start(run + 1) <= rowEnd) {
                run++;
            }
            int last = (int) (first + runs.start(run) - start + runs.length(run) - 1);
            if (!row(array, path).covers(first, last)) {
                rows.hold(rows.own(array, path, path.length), first, last);
            }
        }
    }

    private Object bufferFor(int peer, Kind kind, int length) {
        Object spare = spares.remove(peer);
        return spare != null
                        && Kind.lengthOf(spare) == length
                        && spare.getClass().isInstance(kind.newBuffer(0))
                ? spare
                : kind.newBuffer(length);
    }

    private static void unpack(Object message, Array array, Box box, Runs runs) {
        forEachRun(
                array,
                box,
                runs,
                (data, slot, offset, length) -> System.arraycopy(message, offset, data, slot, length));
    }

    static void forEachRun(Array array, Box box, Runs runs, RunVisitor visitor) {
        int[] path = new int[box.rank() - 1];
        int offset = 0;
        for (int run = 0; run < runs.count(); run++) {
            int first = box.locate(runs.start(run), path);
            Array row = row(array, path);
            visitor.visit(row.data, first - row.origin, offset, runs.length(run));
            offset += runs.length(run);
        }
    }

    static Kind kindOf(Array array, Box box, Runs runs) {
        int[] path = new int[box.rank() - 1];
        box.locate(runs.start(0), path);
        return row(array, path).kind;
    }

    private static Array row(Array array, int[] path) {
        return Objects.requireNonNull(Rows.find(array, path));
    }
}
