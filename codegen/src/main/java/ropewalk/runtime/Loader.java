package ropewalk.runtime;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import ropewalk.runtime.FibreType.Part;

/**
 * One rank's reading of the arguments that are in .npy files. A distributed program is given each of them with its
 * bounds alone, and the elements are read once it says which of them this rank needs.
 */
final class Loader {
    private final Channel channel;
    private final Heap heap;
    private final Rows rows;
    private final IdentityHashMap<Object, NpyReader> unread = new IdentityHashMap<>();

    Loader(Channel channel, Heap heap, Rows rows) {
        this.channel = channel;
        this.heap = heap;
        this.rows = rows;
    }

    /** All the arguments, given those that are not in files. */
    Object[] arguments(ArrayFiles files, List<Part> parameters, List<Object> others, boolean everyRankRuns) {
        Iterator<Object> rest = others.iterator();
        Object[] arguments = new Object[parameters.size()];
        for (int k = 0; k < arguments.length; k++) {
            FibreType type = parameters.get(k).type();
            Optional<ArrayFiles.Input> input = files.inputFor(parameters.get(k).name());
            if (input.isEmpty()) {
                arguments[k] = rest.next();
            } else if (everyRankRuns) {
                NpyReader reader = openTogether(input.get(), type);
                arguments[k] = reader.hollow(rows);
                unread.put(arguments[k], reader);
            } else {
                arguments[k] = NpyReader.open(input.get(), type).whole(heap);
            }
        }
        return arguments;
    }

    /** Ranks that disagreed on the bounds would wait for each other for ever. */
    private NpyReader openTogether(ArrayFiles.Input input, FibreType type) {
        Collectives collectives = new Collectives(channel);
        if (channel.rank() == 0) {
            NpyReader reader = NpyReader.open(input, type);
            collectives.broadcast(reader.header().encode(), Purpose.CONTROL);
            return reader;
        }
        byte[] expected = collectives.broadcast(new byte[0], Purpose.CONTROL);
        if (Files.exists(Path.of(input.file()))) {
            NpyReader reader = NpyReader.open(input, type);
            if (Arrays.equals(reader.header().encode(), expected)) {
                return reader;
            }
        }
        throw FileFault.reading(
                input.file(),
                "rank " + channel.rank() + " does not see the file that rank 0 sees; every host needs it");
    }

    boolean isUnread(Object input) {
        return unread.containsKey(input);
    }

    Array whole(Object input) {
        return take(input).whole(heap);
    }

    /** This rank's own part. */
    Array part(Array input, Ownership ownership) {
        NpyReader reader = take(input);
        Array part = rows.copy(input);
        part.ownership = ownership;
        Rows.forEach(part, reader.shape().size() - 1, (path, bare) -> {
            IntSummaryStatistics ends = new IntSummaryStatistics();
            ownership.splitOwn(channel.rank(), path, bare, (owner, from, to) -> {
                ends.accept(from);
                ends.accept(to);
            });
            if (ends.getCount() > 0) {
                Array row = rows.own(part, path, path.length);
                rows.hold(row, ends.getMin(), ends.getMax());
                ownership.splitOwn(channel.rank(), path, row, (owner, from, to) -> reader.read(path, row, from, to));
            }
        });
        return part;
    }

    private NpyReader take(Object input) {
        return Objects.requireNonNull(unread.remove(input));
    }
}
