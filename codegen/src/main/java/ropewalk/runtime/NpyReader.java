package ropewalk.runtime;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** One array in a .npy file. The file is mapped, so that only the pages with wanted elements are ever read. */
public final class NpyReader {
    /** One mapping holds less than 2 GiB. No element lies across a multiple of this. */
    private static final long SEGMENT = 1 << 30;

    private final ArrayFiles.Input input;
    private final Dense dense;
    private final NpyHeader header;
    private final long[] strides;
    private final List<ByteBuffer> segments = new ArrayList<>();

    private NpyReader(ArrayFiles.Input input, FibreType type, FileChannel file) throws IOException {
        this.input = input;
        this.dense = Dense.of(type).orElseThrow();
        this.header = NpyHeader.read(Channels.newInputStream(file), input.file());
        this.strides = header.strides();
        checkType(type);
        long start = file.position();
        if (file.size() - start < header.dataBytes()) {
            throw refusal(String.format(
                    Locale.ROOT,
                    "the file is cut short: %s %s takes %,.0f bytes, and only %,d follow the header",
                    header.shapeText(),
                    header.type(),
                    header.dataBytes(),
                    file.size() - start));
        }
        long bytes = (long) header.dataBytes();
        for (long done = 0; done < bytes; done += SEGMENT) {
            segments.add(file.map(FileChannel.MapMode.READ_ONLY, start + done, Math.min(SEGMENT, bytes - done))
                    .order(header.type().order()));
        }
    }

    /** Reads the header, and throws {@link FileFault} unless the file holds an array of the type. */
    public static NpyReader open(ArrayFiles.Input input, FibreType type) {
        Path path = Path.of(input.file());
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw FileFault.reading(input.file(), "cannot read the file: it is not an ordinary file");
        }
        try (FileChannel file = FileChannel.open(path)) {
            return new NpyReader(input, type, file);
        } catch (IOException e) {
            throw FileFault.reading(input.file(), e);
        }
    }

    private void checkType(FibreType type) {
        if (header.shape().size() != dense.depth()
                || !header.type().suits(dense.element().kind())) {
            throw refusal(input.name() + " is an " + type + ", but the file holds " + header.type() + " of shape "
                    + header.shapeText());
        }
        for (int d = 0; d < dense.depth(); d++) {
            long high = (long) low(d) + header.shape().get(d) - 1;
            if (high != (int) high) {
                throw refusal("from the lower bound " + low(d) + ", the subscripts do not fit in an integer");
            }
        }
    }

    /** The length of each dimension. */
    public List<Integer> shape() {
        return header.shape();
    }

    NpyHeader header() {
        return header;
    }

    /** The whole array. Throws {@link FileFault} if a value does not fit. */
    public Array whole(Heap heap) {
        Rows rows = new Rows(heap);
        Array array = hollow(rows);
        Rows.forEach(array, dense.depth() - 1, (path, bare) -> {
            Array row = rows.own(array, path, path.length);
            rows.hold(row, row.low, row.high);
            read(path, row, row.low, row.high);
        });
        return array;
    }

    /** The array with its bounds and no elements. */
    Array hollow(Rows rows) {
        int[] bounds = new int[2 * dense.depth()];
        for (int d = 0; d < dense.depth(); d++) {
            bounds[2 * d] = low(d);
            bounds[2 * d + 1] = low(d) + header.shape().get(d) - 1;
        }
        return rows.hollow(dense.element().kind(), bounds, 0);
    }

    /** Fills from..to of the row at a path, which has room for them. */
    void read(int[] path, Array row, int from, int to) {
        long element = ((long) from - row.low) * strides[path.length];
        for (int d = 0; d < path.length; d++) {
            element += ((long) path[d] - low(d)) * strides[d];
        }
        NpyType type = header.type();
        for (long index = from; index <= to; index++, element += strides[path.length]) {
            long place = element * type.bytes();
            ByteBuffer segment = segments.get((int) (place / SEGMENT));
            int at = (int) (place % SEGMENT);
            if (!type.convert(segment, at, row.data, (int) (index - row.origin))) {
                throw misfit(path, index, type.text(segment, at));
            }
        }
    }

    private FileFault misfit(int[] path, long index, String value) {
        StringJoiner element = new StringJoiner(",", input.name() + "[", "]");
        for (int subscript : path) {
            element.add(Integer.toString(subscript));
        }
        Kind kind = dense.element().kind();
        return refusal(element.add(Long.toString(index)) + " is the " + header.type() + " " + value + ", which "
                + (kind == Kind.INTEGER
                        ? "does not fit in a 32-bit integer"
                        : "a " + dense.element() + " cannot hold exactly; to round, save the array with .astype('"
                                + NpyType.of(kind) + "')"));
    }

    private int low(int dimension) {
        return input.lows().isEmpty() ? 1 : input.lows().get(dimension);
    }

    private FileFault refusal(String cause) {
        return FileFault.reading(input.file(), cause);
    }
}
