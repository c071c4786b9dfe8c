package ropewalk.runtime;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;

/**
 * One run of a generated program on one rank, with what its heap counted.
 *
 * @param leakedBytes what is still live once the results have been released
 */
public record Meter<T>(T results, long leakedBytes, long issuedElements, long createdBytes, long peakBytes) {
    /** Runs a program, and shows its results to {@code reader} before releasing them. */
    public static <T> Meter<T> run(Class<? extends SpmdProgram> type, String fibre, Function<List<Object>, T> reader) {
        Rank rank = new Rank(new EmbeddedEngine(1).join(0));
        SpmdProgram program;
        try {
            program = type.getConstructor(Rank.class).newInstance(rank);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
        Heap heap = rank.heap();
        List<Object> results = DeepStack.call(() -> List.of(program.run(FibreReader.read(
                new ByteArrayInputStream(fibre.getBytes(StandardCharsets.UTF_8)),
                "input",
                Signature.parse(program.signature()).parameters(),
                heap))));
        T read = reader.apply(results);
        for (Object result : results) {
            if (result instanceof Counted counted) {
                heap.release(counted);
            }
        }
        return new Meter<>(read, heap.liveBytes(), heap.issuedElements(), heap.createdBytes(), heap.peakBytes());
    }
}
