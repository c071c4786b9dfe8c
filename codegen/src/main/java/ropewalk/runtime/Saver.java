package ropewalk.runtime;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import ropewalk.runtime.ArrayFiles.Output;

/** One rank's writing of the results that go to .npy files: its own part of a distributed one, and on rank 0 any other. */
final class Saver {
    private final Channel channel;
    private final ArrayFiles files;
    private final Set<Integer> distributed = new HashSet<>();

    Saver(Channel channel, ArrayFiles files) {
        this.channel = channel;
        this.files = files;
    }

    /** Whether the distributed result at a position goes to a file, and so stays where it is. */
    boolean takesParts(int position) {
        distributed.add(position);
        return files.saves(position);
    }

    /** Finds out, before a run that may be long, whether every rank will be able to write. */
    void rehearse(Drafts drafts, boolean everyRankRuns) {
        for (Output output : files.outputs()) {
            try {
                open(output, drafts, everyRankRuns).close();
            } catch (IOException e) {
                throw FileFault.writing(output.file(), e);
            }
        }
        if (everyRankRuns && !files.outputs().isEmpty()) {
            new Collectives(channel).barrier();
        }
        if (channel.rank() == 0) {
            drafts.discard();
        }
    }

    void save(List<Object> results, List<FibreType> types, Drafts drafts) {
        for (Output output : files.outputs()) {
            boolean inParts = distributed.contains(output.position());
            if (inParts || channel.rank() == 0) {
                int k = output.position() - 1;
                try (FileChannel file = open(output, drafts, inParts)) {
                    write(
                            file,
                            output,
                            (Array) results.get(k),
                            Dense.of(types.get(k)).orElseThrow(),
                            inParts);
                } catch (IOException e) {
                    throw FileFault.writing(output.file(), e);
                } catch (UncheckedIOException e) {
                    throw FileFault.writing(output.file(), Objects.requireNonNull(e.getCause()));
                }
            }
        }
    }

    private void write(FileChannel file, Output output, Array array, Dense dense, boolean inParts) throws IOException {
        NpyWriter writer = new NpyWriter(file, output, array, dense);
        if (channel.rank() == 0) {
            writer.writeHeader();
        }
        Rows.forEach(array, dense.depth() - 1, (path, row) -> {
            if (inParts) {
                Ownership.of(array)
                        .splitOwn(channel.rank(), path, row, (owner, from, to) -> writer.write(path, row, from, to));
            } else {
                writer.write(path, row, row.low, row.high);
            }
        });
        writer.flush();
        // The draft is about to replace a file that is safely on the disk.
        file.force(false);
    }

    /** Opens a new draft, which rank 0 makes. */
    private FileChannel open(Output output, Drafts drafts, boolean together) throws IOException {
        byte[] name = channel.rank() == 0 ? drafts.create(output.file()).getBytes(StandardCharsets.UTF_8) : new byte[0];
        if (together) {
            name = new Collectives(channel).broadcast(name, Purpose.CONTROL);
        }
        try {
            return FileChannel.open(
                    Drafts.target(output.file()).resolveSibling(new String(name, StandardCharsets.UTF_8)),
                    StandardOpenOption.WRITE);
        } catch (NoSuchFileException e) {
            throw FileFault.writing(
                    output.file(),
                    "rank " + channel.rank() + " does not see rank 0's folder; --npy-out needs a shared file system");
        }
    }
}
