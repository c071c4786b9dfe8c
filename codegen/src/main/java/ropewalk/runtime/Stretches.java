package ropewalk.runtime;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The runs of consecutive elements that make up one message of a region. They travel in order, each element once. */
final class Stretches {
    /** A longer message goes in chunks. */
    private static final int CHUNK_BYTES = 1 << 22;

    private static final class Bound {
        final Object buffer;
        final int start;
        final int bytes;

        /** Each has its index in the buffer in the high half, and its length in the low. */
        long[] runs = new long[16];

        int size;

        Bound(Object buffer, int start, int bytes) {
            this.buffer = buffer;
            this.start = start;
            this.bytes = bytes;
        }
    }

    private record Run(Bound array, int from, int count) {}

    private static final class Chunk {
        final List<Run> runs = new ArrayList<>();
        int bytes;
    }

    private final Channel channel;
    private final Map<Integer, Bound> arrays = new TreeMap<>();

    Stretches(Channel channel) {
        this.channel = channel;
    }

    void bind(int array, Object buffer, int start, int bytes) {
        arrays.put(array, new Bound(buffer, start, bytes));
    }

    /** Lets go of all but the slots, and gives the bytes that they take. */
    long unbindArrays() {
        long bytes = arrays.entrySet().stream()
                .filter(entry -> entry.getKey() > 0)
                .mapToLong(entry ->
                        (long) java.lang.reflect.Array.getLength(entry.getValue().buffer) * entry.getValue().bytes)
                .sum();
        arrays.keySet().removeIf(array -> array > 0);
        return bytes;
    }

    void add(int number, long offset, long count) {
        if (count <= 0) {
            return;
        }
        Bound array = Objects.requireNonNull(arrays.get(number));
        long from = array.start + offset;
        int length = java.lang.reflect.Array.getLength(array.buffer);
        if (from < 0 || from + count > length) {
            throw new Fault("ropewalk", "a subscript in a loop region is outside its array");
        }
        if (array.size == array.runs.length) {
            array.runs = Arrays.copyOf(array.runs, 2 * array.size);
        }
        array.runs[array.size++] = from << Integer.SIZE | count;
    }

    void send(int peer, Purpose purpose) {
        boolean opens = true;
        for (Chunk chunk : take()) {
            byte[] message = new byte[chunk.bytes];
            copy(chunk, message, true);
            channel.send(peer, Kind.CHARACTER, message, purpose, opens);
            opens = false;
        }
    }

    void receive(int peer, Purpose purpose) {
        for (Chunk chunk : take()) {
            copy(chunk, (byte[]) channel.receive(peer, Kind.CHARACTER, chunk.bytes, purpose), false);
        }
    }

    private List<Chunk> take() {
        List<Chunk> chunks = new ArrayList<>();
        for (Bound array : arrays.values()) {
            Arrays.sort(array.runs, 0, array.size);
            int done = 0;
            for (int k = 0; k < array.size; k++) {
                int from = (int) (array.runs[k] >> Integer.SIZE);
                int end = from + (int) array.runs[k];
                for (done = Math.max(done, from); done < end; ) {
                    done += append(chunks, array, done, end - done);
                }
            }
            array.size = 0;
        }
        return chunks;
    }

    /** Gives the number of elements that fitted. */
    private static int append(List<Chunk> chunks, Bound array, int from, int count) {
        if (chunks.isEmpty() || chunks.get(chunks.size() - 1).bytes + array.bytes > CHUNK_BYTES) {
            chunks.add(new Chunk());
        }
        Chunk chunk = chunks.get(chunks.size() - 1);
        int fitting = Math.min(count, (CHUNK_BYTES - chunk.bytes) / array.bytes);
        chunk.runs.add(new Run(array, from, fitting));
        chunk.bytes += fitting * array.bytes;
        return fitting;
    }

    private static void copy(Chunk chunk, byte[] message, boolean packing) {
        ByteBuffer bytes = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
        for (Run run : chunk.runs) {
            int end = bytes.position() + run.count() * run.array().bytes;
            if (packing) {
                pack(run.array().buffer, run.from(), run.count(), bytes);
            } else {
                unpack(run.array().buffer, run.from(), run.count(), bytes);
            }
            bytes.position(end);
        }
    }

    private static void pack(Object buffer, int from, int count, ByteBuffer bytes) {
        if (buffer instanceof double[] values) {
            bytes.asDoubleBuffer().put(values, from, count);
        } else if (buffer instanceof float[] values) {
            bytes.asFloatBuffer().put(values, from, count);
        } else if (buffer instanceof long[] values) {
            bytes.asLongBuffer().put(values, from, count);
        } else if (buffer instanceof int[] values) {
            bytes.asIntBuffer().put(values, from, count);
        } else {
            for (int k = from; k < from + count; k++) {
                bytes.put((byte) (((boolean[]) buffer)[k] ? 1 : 0));
            }
        }
    }

    private static void unpack(Object buffer, int from, int count, ByteBuffer bytes) {
        if (buffer instanceof double[] values) {
            bytes.asDoubleBuffer().get(values, from, count);
        } else if (buffer instanceof float[] values) {
            bytes.asFloatBuffer().get(values, from, count);
        } else if (buffer instanceof long[] values) {
            bytes.asLongBuffer().get(values, from, count);
        } else if (buffer instanceof int[] values) {
            bytes.asIntBuffer().get(values, from, count);
        } else {
            for (int k = from; k < from + count; k++) {
                ((boolean[]) buffer)[k] = bytes.get() != 0;
            }
        }
    }
}
