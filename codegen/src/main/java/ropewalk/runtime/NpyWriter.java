package ropewalk.runtime;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Writes parts of one array into a .npy file, and touches no byte of the other parts, which other ranks are writing. */
final class NpyWriter {
    private static final int BUFFER_BYTES = 1 << 16;

    private final FileChannel file;
    private final NpyHeader header;
    private final int[] lows;
    private final long[] strides;
    private final long start;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    /** Where in the file the buffer's bytes belong. */
    private long position;

    /** Throws {@link FileFault} if the array is ragged. */
    NpyWriter(FileChannel file, ArrayFiles.Output output, Array array, Dense dense) {
        this.file = file;
        this.lows = new int[dense.depth()];
        List<Integer> shape = new ArrayList<>();
        Array first = array;
        for (int d = 0; d < lows.length; d++) {
            lows[d] = first.low;
            shape.add(first.size());
            requireAlike(output, array, d, first);
            first = first.kind == Kind.COUNTED && first.size() > 0 ? Rows.child(first, first.low) : first;
        }
        this.header = new NpyHeader(NpyType.of(dense.element().kind()), false, shape);
        this.strides = header.strides();
        this.start = header.encode().length;
    }

    private void requireAlike(ArrayFiles.Output output, Array array, int depth, Array first) {
        Rows.forEach(array, depth, (path, row) -> {
            if (row.size() != first.size() || (row.size() > 0 && row.low != first.low)) {
                throw FileFault.writing(
                        output.file(),
                        "result " + output.position() + " is ragged, and a .npy file holds a rectangle: "
                                + describe(Arrays.copyOf(lows, depth), first) + ", but " + describe(path, row));
            }
        });
    }

    private static String describe(int[] path, Array row) {
        return Arrays.stream(path).mapToObj(Integer::toString).collect(Collectors.joining(",", "row [", "]"))
                + " has the bounds " + row.low + ".." + row.high;
    }

    void writeHeader() throws IOException {
        write(ByteBuffer.wrap(header.encode()), 0);
    }

    /** Writes from..to of the row at a path, by the next {@link #flush} at the latest. */
    void write(int[] path, Array row, int from, int to) {
        long element = (long) from - row.low;
        for (int d = 0; d < path.length; d++) {
            element += ((long) path[d] - lows[d]) * strides[d];
        }
        long place = start + element * row.kind.bytes();
        if (place != position + buffer.position()) {
            flush();
            position = place;
        }
        for (long index = from; index <= to; index++) {
            if (!buffer.hasRemaining()) {
                flush();
            }
            Wire.put(buffer, row, (int) (index - row.origin));
        }
    }

    void flush() {
        try {
            write(buffer.flip(), position);
            position += buffer.limit();
            buffer.clear();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(ByteBuffer bytes, long place) throws IOException {
        while (bytes.hasRemaining()) {
            file.write(bytes, place + bytes.position());
        }
    }
}
