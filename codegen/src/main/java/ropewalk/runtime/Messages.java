package ropewalk.runtime;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/**
 * One rank's side of the {@code sm_} globals. A send never waits. A receive takes the earliest message with its source
 * and label. Methods borrow their arrays, give arrays that start at 1, and fault at the position of the call.
 */
public final class Messages {
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<String> REDUCTIONS = List.of("sum", "product", "least", "greatest");

    // A program's own labels are never negative.
    private static final int BROADCAST = -1;
    private static final int SCATTER = -2;
    private static final int REDUCE = -3;
    private static final int END = -4;

    private record Message(int source, int label, Kind kind, int count, Object elements) {}

    private final Channel channel;
    private final Heap heap;
    private final Deque<Message> arrived = new ArrayDeque<>();

    Messages(Channel channel, Heap heap) {
        this.channel = channel;
        this.heap = heap;
    }

    /** Sends the first {@code count} elements. */
    public void send(Array buffer, int count, int target, int label, String position) {
        checkAddress(target, label, position);
        post(target, label, buffer, 0, counted(buffer, count, position));
    }

    public Array receive(String kind, int count, int source, int label, String position) {
        checkAddress(source, label, position);
        return take(source, label, Kind.valueOf(kind), count, position);
    }

    /** The first {@code count} elements of rank 0's array. */
    public Array broadcast(Array buffer, int count, String position) {
        for (int peer = 0; channel.rank() == 0 && peer < channel.size(); peer++) {
            post(peer, BROADCAST, buffer, 0, counted(buffer, count, position));
        }
        return take(0, BROADCAST, buffer.kind, count, position);
    }

    /** One element of rank 0's array for each rank, in order. */
    public Array scatter(Array buffer, String position) {
        counted(buffer, channel.rank() == 0 ? channel.size() : 0, position);
        for (int peer = 0; channel.rank() == 0 && peer < channel.size(); peer++) {
            post(peer, SCATTER, buffer, peer, 1);
        }
        return take(0, SCATTER, buffer.kind, 1, position);
    }

    /** Combines one element from each rank, in the order of the ranks, and gives all of them the result. */
    public Array reduce(Array part, int operation, String position) {
        if (operation < 1 || operation > REDUCTIONS.size()) {
            throw new Fault(
                    position, "there is no operation " + operation + ": use 1 sum, 2 product, 3 least or 4 greatest");
        }
        post(0, REDUCE, part, 0, 1);
        if (channel.rank() == 0) {
            Reduction reduction = new Reduction(REDUCTIONS.get(operation - 1), part.kind);
            Array total = take(0, REDUCE, part.kind, 1, position);
            for (int peer = 1; peer < channel.size(); peer++) {
                Array term = take(peer, REDUCE, part.kind, 1, position);
                reduction.set(
                        total.data, 0, reduction.apply(reduction.get(total.data, 0), reduction.get(term.data, 0)));
                heap.release(term);
            }
            for (int peer = 0; peer < channel.size(); peer++) {
                post(peer, REDUCE, total, 0, 1);
            }
            heap.release(total);
        }
        return take(0, REDUCE, part.kind, 1, position);
    }

    /** Tells the other ranks that nothing more will come, waits for them to say the same, and faults on what is left. */
    public void end(String position) {
        List<Integer> others = new ArrayList<>();
        for (int peer = 0; peer < channel.size(); peer++) {
            if (peer != channel.rank()) {
                others.add(peer);
                channel.send(peer, Kind.INTEGER, new int[] {END, 0, 0}, Purpose.CONTROL);
            }
        }
        for (int peer : others) {
            Message message = next(peer, position);
            if (message.label() != END) {
                throw unreceived(message, position);
            }
        }
        if (!arrived.isEmpty()) {
            throw unreceived(arrived.getFirst(), position);
        }
    }

    private Fault unreceived(Message message, String position) {
        return new Fault(
                position,
                "rank " + channel.rank() + " ends without receiving " + describe(message.label()) + " from rank "
                        + message.source());
    }

    private void checkAddress(int peer, int label, String position) {
        if (peer < 0 || peer >= channel.size()) {
            throw new Fault(position, "there is no rank " + peer + ": the ranks are 0.." + (channel.size() - 1));
        } else if (label < 0) {
            throw new Fault(position, "a message's label cannot be negative, but this is " + label);
        }
    }

    private static int counted(Array buffer, int count, String position) {
        if (count < 0 || count > buffer.size()) {
            throw new Fault(position, "cannot send " + count + " elements of an array that has " + buffer.size());
        }
        return count;
    }

    private void post(int target, int label, Array buffer, int skipped, int count) {
        Object elements = buffer.kind.newBuffer(count);
        if (count > 0) {
            System.arraycopy(buffer.data, buffer.low - buffer.origin + skipped, elements, 0, count);
        }
        if (target == channel.rank()) {
            arrived.add(new Message(target, label, buffer.kind, count, elements));
            return;
        }
        int[] header = {label, KINDS.indexOf(buffer.kind), count};
        channel.send(target, Kind.INTEGER, header, Purpose.CONTROL);
        if (count > 0) {
            channel.send(target, buffer.kind, elements, Purpose.OWN);
        }
    }

    private Array take(int source, int label, Kind kind, int count, String position) {
        Message message = awaited(source, label, position);
        if (message.kind() != kind || message.count() != count) {
            throw new Fault(
                    position,
                    "rank " + channel.rank() + " expects " + describe(count, kind) + " from rank " + source
                            + ", which sent " + describe(message.count(), message.kind()));
        }
        Object data = heap.allocate(kind, count);
        System.arraycopy(message.elements(), 0, data, 0, count);
        return new Array(kind, 1, count, 1, data);
    }

    private Message awaited(int source, int label, String position) {
        for (Iterator<Message> earlier = arrived.iterator(); earlier.hasNext(); ) {
            Message message = earlier.next();
            if (message.source() == source && message.label() == label) {
                earlier.remove();
                return message;
            }
        }
        while (source != channel.rank()) {
            Message message = next(source, position);
            if (message.label() == label) {
                return message;
            } else if (message.label() == END) {
                break;
            }
            arrived.add(message);
        }
        throw new Fault(
                position,
                "rank " + channel.rank() + " waits for " + describe(label) + " that rank " + source + " never sends");
    }

    private Message next(int source, String position) {
        long start = channel.now();
        int[] header;
        try {
            header = (int[]) channel.receive(source, Kind.INTEGER, 3, Purpose.CONTROL);
        } catch (Deadlock deadlock) {
            throw new Fault(position, "the ranks wait for each other: " + deadlock.getMessage());
        }
        Kind kind = KINDS.get(header[1]);
        int count = header[2];
        return new Message(
                source,
                header[0],
                kind,
                count,
                count > 0 ? channel.receive(start, source, kind, count, Purpose.OWN) : kind.newBuffer(0));
    }

    private static String describe(int label) {
        return switch (label) {
            case BROADCAST -> "a broadcast";
            case SCATTER -> "its part of a scatter";
            case REDUCE -> "a part of a reduction";
            default -> "a message with label " + label;
        };
    }

    private static String describe(int count, Kind kind) {
        String type = kind == Kind.DOUBLE ? "double_real" : kind.name().toLowerCase(Locale.ROOT);
        return count + " " + type + (count == 1 ? "" : "s");
    }
}
