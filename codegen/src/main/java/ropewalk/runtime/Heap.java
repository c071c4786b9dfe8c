package ropewalk.runtime;

import java.lang.reflect.Array;

/** One rank's storage. It counts the bytes of live arrays and hands the buffers of dead ones out again. */
public final class Heap {
    private long liveBytes;
    private long peakBytes;

    /** A buffer of exactly this length. Scalars in it have arbitrary values; references are null. */
    Object allocate(Kind kind, int length) {
        liveBytes += (long) length * kind.bytes();
        peakBytes = Math.max(peakBytes, liveBytes);
        return kind.newBuffer(length);
    }

    /** Takes back a buffer that nothing refers to any more. */
    void free(Kind kind, Object buffer) {
        liveBytes -= (long) Array.getLength(buffer) * kind.bytes();
    }

    long peakBytes() {
        return peakBytes;
    }
}
