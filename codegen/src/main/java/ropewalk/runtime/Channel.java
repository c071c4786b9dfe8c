package ropewalk.runtime;

import java.util.EnumMap;
import java.util.Map;

/** A transport with a meter on it. It measures what is really sent, and knows nothing of what was predicted. */
final class Channel {
    /** What a message is counted as. */
    enum Purpose {
        PAYLOAD,
        SCATTER,
        GATHER,
        /** Scalar inputs, array bounds and statistics, which are not reported. */
        CONTROL
    }

    private final Transport transport;
    private final Map<Purpose, Long> bytes = new EnumMap<>(Purpose.class);
    private long payloadMessages;

    Channel(Transport transport) {
        this.transport = transport;
    }

    int rank() {
        return transport.rank();
    }

    int size() {
        return transport.size();
    }

    /** Sends a whole buffer, which is the transport's from then on. */
    void send(int peer, Kind kind, Object buffer, Purpose purpose) {
        int count = java.lang.reflect.Array.getLength(buffer);
        bytes.merge(purpose, (long) count * kind.bytes(), Long::sum);
        payloadMessages += purpose == Purpose.PAYLOAD ? 1 : 0;
        transport.send(peer, buffer, count);
    }

    Object receive(int peer, Kind kind, int count) {
        Object buffer = kind.newBuffer(count);
        transport.receive(peer, buffer, count);
        return buffer;
    }

    /** Sends bytes whose number the receiver does not know. */
    void sendSized(int peer, byte[] message, Purpose purpose) {
        send(peer, Kind.INTEGER, new int[] {message.length}, Purpose.CONTROL);
        send(peer, Kind.CHARACTER, message, purpose);
    }

    byte[] receiveSized(int peer) {
        return (byte[]) receive(peer, Kind.CHARACTER, ((int[]) receive(peer, Kind.INTEGER, 1))[0]);
    }

    long bytes(Purpose purpose) {
        return bytes.getOrDefault(purpose, 0L);
    }

    long payloadMessages() {
        return payloadMessages;
    }
}
