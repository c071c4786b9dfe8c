package ropewalk.execute;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import ropewalk.interpret.Value;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Storage;
import ropewalk.source.Language;
import ropewalk.source.Span;

/** A kernel's arguments and results as the bytes that compiled C or Fortran holds, in this machine's byte order. */
public final class KernelMemory {
    private final Kernel kernel;
    private final Frame frame;

    /** Throws {@link ropewalk.interpret.ProgramFault} if an array does not have its declared extents. */
    public KernelMemory(Kernel kernel, List<Value> arguments) {
        this.kernel = kernel;
        this.frame = new Frame(kernel.unit(), Observer.NONE);
        Boxing.bind(kernel, arguments, frame);
    }

    public static int widthOf(Storage storage, Language language) {
        return storage == Storage.BOOLEAN && language.isFortran() ? Integer.BYTES : storage.bytes();
    }

    /** For each input, as 64-bit numbers, its size in bytes, its rank and its extents; then its bytes. */
    public void writeInputs(OutputStream out) throws IOException {
        for (Declaration input : kernel.inputs()) {
            Place place = frame.placeOf(input.variable());
            int width = widthOf(place.storage(), kernel.unit().source().language());
            ByteBuffer bytes = ByteBuffer.allocate((2 + place.rank()) * Long.BYTES + place.size() * width)
                    .order(ByteOrder.nativeOrder());
            bytes.putLong((long) place.size() * width).putLong(place.rank());
            IntStream.range(0, place.rank()).forEach(dimension -> bytes.putLong(place.extent(dimension)));
            for (int at = 0; at < place.size(); at++) {
                put(place.bitsAt(at), width, bytes);
            }
            out.write(bytes.array());
        }
    }

    /** Reads the procedure's value, if it has one, and then each output. */
    public List<Value> readResults(ByteBuffer bytes) {
        List<Place> places = new ArrayList<>();
        Storage result = kernel.procedure().result();
        if (result != null) {
            Declaration value = Declaration.local(new Variable("result", result.type()), result, Span.NONE);
            places.add(Place.allocate(value, new long[0], new long[0]));
        }
        kernel.outputs().forEach(output -> places.add(frame.placeOf(output.variable())));
        for (Place place : places) {
            int width = widthOf(place.storage(), kernel.unit().source().language());
            for (int at = 0; at < place.size(); at++) {
                place.storeBits(at, get(width, bytes.order(ByteOrder.nativeOrder())));
            }
        }
        return places.stream().map(Boxing::valueOf).toList();
    }

    private static void put(long bits, int width, ByteBuffer bytes) {
        switch (width) {
            case Byte.BYTES -> bytes.put((byte) bits);
            case Short.BYTES -> bytes.putShort((short) bits);
            case Integer.BYTES -> bytes.putInt((int) bits);
            default -> bytes.putLong(bits);
        }
    }

    private static long get(int width, ByteBuffer bytes) {
        return switch (width) {
            case Byte.BYTES -> bytes.get();
            case Short.BYTES -> bytes.getShort();
            case Integer.BYTES -> bytes.getInt();
            default -> bytes.getLong();
        };
    }
}
