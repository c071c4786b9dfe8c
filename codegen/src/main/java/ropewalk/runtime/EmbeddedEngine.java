package ropewalk.runtime;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks pass messages through queues in memory. A receiver spins briefly if each rank has a core, and then sleeps.
 * A message that never comes, or that nobody takes, fails the run: it cannot hang.
 */
public final class EmbeddedEngine implements Engine {
    private static final long SPIN_NANOS = 50_000;
    private static final int SPINS_BEFORE_GIVING_UP = 4;
    private static final int WAITS_BETWEEN_SPINS = 32;
    private static final int AWAKE = -1;
    private static final int LEFT = -2;

    private record Message(Object buffer, int count) {}

    private final List<Endpoint> endpoints;
    private final long spinNanos;
    /** For each rank, the peer that it sleeps for, or AWAKE, or LEFT. Guarded by this. */
    private final int[] states;

    private int awake;

    public EmbeddedEngine(int size) {
        endpoints = IntStream.range(0, size).mapToObj(Endpoint::new).toList();
        spinNanos = size <= Runtime.getRuntime().availableProcessors() ? SPIN_NANOS : 0;
        states = new int[size];
        Arrays.fill(states, AWAKE);
        awake = size;
    }

    @Override
    public int size() {
        return endpoints.size();
    }

    @Override
    public Transport join(int rank) {
        return endpoints.get(rank);
    }

    @Override
    public void leave(int rank) {
        rest(rank, LEFT);
    }

    private synchronized void wake(int rank) {
        states[rank] = AWAKE;
        awake++;
    }

    private synchronized void rest(int rank, int state) {
        states[rank] = state;
        awake--;
        if (awake == 0 && endpoints.stream().noneMatch(this::canGoOn)) {
            checkEnded();
        }
    }

    private boolean canGoOn(Endpoint endpoint) {
        int peer = states[endpoint.rank];
        return peer != LEFT && !endpoint.from(peer).isEmpty();
    }

    private void checkEnded() {
        for (int rank = 0; rank < states.length; rank++) {
            if (states[rank] != LEFT) {
                throw new Deadlock("rank " + rank + " waits for a message that rank " + states[rank] + " never sent");
            }
        }
        for (Endpoint endpoint : endpoints) {
            endpoint.inbox.forEach((peer, queue) -> {
                if (!queue.isEmpty()) {
                    throw new IllegalStateException(
                            "rank " + endpoint.rank + " never received a message that rank " + peer + " sent");
                }
            });
        }
    }

    private final class Endpoint implements Transport {
        private final int rank;
        private final Map<Integer, Queue<Message>> inbox = new ConcurrentHashMap<>();
        private volatile @Nullable Thread sleeper;
        private long vainWaits;

        Endpoint(int rank) {
            this.rank = rank;
        }

        Queue<Message> from(int peer) {
            Queue<Message> queue = inbox.get(peer);
            return queue != null ? queue : inbox.computeIfAbsent(peer, unused -> new ConcurrentLinkedQueue<>());
        }

        @Override
        public int rank() {
            return rank;
        }

        @Override
        public int size() {
            return endpoints.size();
        }

        @Override
        public void send(int peer, Object buffer, int count) {
            stopIfInterrupted();
            Endpoint receiver = endpoints.get(peer);
            receiver.from(rank).add(new Message(buffer, count));
            LockSupport.unpark(receiver.sleeper);
        }

        @Override
        public void receive(int peer, Object buffer, int count) {
            System.arraycopy(awaited(peer, buffer, count), 0, buffer, 0, count);
        }

        @Override
        public Object take(int peer, Kind kind, int count) {
            return awaited(peer, kind.newBuffer(0), count);
        }

        /** The sender's buffer, which must be of the same type as this one. */
        private Object awaited(int peer, Object buffer, int count) {
            Queue<Message> queue = from(peer);
            if (queue.isEmpty() && !arrivesSoon(queue)) {
                sleepFor(peer, queue);
            }
            Message message = queue.remove();
            if (message.count() != count || !message.buffer().getClass().equals(buffer.getClass())) {
                throw new IllegalStateException("rank " + rank + " expected " + describe(buffer, count) + " from rank "
                        + peer + ", but got " + describe(message.buffer(), message.count()));
            }
            return message.buffer();
        }

        /** On a busy machine, spinning only keeps the sender off the core. So once it stops paying, it is seldom tried. */
        private boolean arrivesSoon(Queue<Message> queue) {
            if (vainWaits < SPINS_BEFORE_GIVING_UP || vainWaits % WAITS_BETWEEN_SPINS == 0) {
                long start = System.nanoTime();
                while (queue.isEmpty() && System.nanoTime() - start < spinNanos) {
                    Thread.onSpinWait();
                }
            }
            vainWaits = queue.isEmpty() ? vainWaits + 1 : 0;
            return vainWaits == 0;
        }

        private void sleepFor(int peer, Queue<Message> queue) {
            sleeper = Thread.currentThread();
            rest(rank, peer);
            while (queue.isEmpty()) {
                stopIfInterrupted();
                LockSupport.park(this);
            }
            wake(rank);
            sleeper = null;
        }
    }

    private static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    private static String describe(Object buffer, int count) {
        return buffer.getClass().getComponentType() + "[" + count + "]";
    }
}
