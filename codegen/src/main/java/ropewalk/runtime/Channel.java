package ropewalk.runtime;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import ropewalk.runtime.Purpose.Account;

/** A transport with a meter on it. It measures what is really sent, and knows nothing of what was predicted. */
final class Channel {
    private final Transport transport;
    private final @Nullable Tracer tracer;
    private final Map<Account, Long> bytes = new EnumMap<>(Account.class);
    private long payloadMessages;

    /** Without a tracer, the channel never reads the clock. */
    Channel(Transport transport, @Nullable Tracer tracer) {
        this.transport = transport;
        this.tracer = tracer;
    }

    int rank() {
        return transport.rank();
    }

    int size() {
        return transport.size();
    }

    /** Sends a whole buffer, which is the transport's from then on. */
    void send(int peer, Kind kind, Object buffer, Purpose purpose) {
        send(peer, kind, buffer, purpose, true);
    }

    /** The same for a chunk, which counts as a message only if it {@code opens} one. */
    void send(int peer, Kind kind, Object buffer, Purpose purpose, boolean opens) {
        long start = now();
        int count = Kind.lengthOf(buffer);
        long size = (long) count * kind.bytes();
        bytes.merge(purpose.account(), size, Long::sum);
        payloadMessages += opens && purpose.account() == Account.PAYLOAD ? 1 : 0;
        transport.send(peer, buffer, count);
        if (tracer != null) {
            tracer.add(true, start, peer, size, purpose);
        }
    }

    Object receive(int peer, Kind kind, int count, Purpose purpose) {
        return receive(now(), peer, kind, count, purpose);
    }

    /** The same for a message that has been waited for since {@code start}. */
    Object receive(long start, int peer, Kind kind, int count, Purpose purpose) {
        Object buffer = transport.take(peer, kind, count);
        if (tracer != null) {
            tracer.add(false, start, peer, (long) count * kind.bytes(), purpose);
        }
        return buffer;
    }

    /** Sends bytes whose number the receiver does not know. */
    void sendSized(int peer, byte[] message, Purpose purpose) {
        send(peer, Kind.INTEGER, new int[] {message.length}, Purpose.CONTROL);
        send(peer, Kind.CHARACTER, message, purpose);
    }

    byte[] receiveSized(int peer, Purpose purpose) {
        long start = now();
        int count = ((int[]) receive(peer, Kind.INTEGER, 1, Purpose.CONTROL))[0];
        return (byte[]) receive(start, peer, Kind.CHARACTER, count, purpose);
    }

    long now() {
        return tracer == null ? 0 : System.nanoTime();
    }

    long bytes(Account account) {
        return bytes.getOrDefault(account, 0L);
    }

    long payloadMessages() {
        return payloadMessages;
    }
}
