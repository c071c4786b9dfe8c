package ropewalk.runtime;

/**
 * Carries messages between ranks. Messages from one rank to another arrive in the order of sending. A buffer is an
 * array of boolean, byte, int, long, float or double, and the receiver knows how many elements to expect.
 */
public interface Transport {
    int rank();

    int size();

    /** Starts a message and returns without waiting for the receiver. The buffer is the transport's from then on. */
    void send(int peer, Object buffer, int count);

    /** Waits for the next message from a peer, and copies it to the start of the buffer. */
    void receive(int peer, Object buffer, int count);

    /** The same into a buffer of just that length, which is the caller's from then on. */
    default Object take(int peer, Kind kind, int count) {
        Object buffer = kind.newBuffer(count);
        receive(peer, buffer, count);
        return buffer;
    }
}
