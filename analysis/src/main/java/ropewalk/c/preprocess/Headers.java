package ropewalk.c.preprocess;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.c.syntax.Limits;
import ropewalk.source.Source;

/** Finds the user's headers, and the stand-ins for those of the C library. */
final class Headers {
    private final List<Path> folders;
    private final Map<Path, Source> read = new HashMap<>();

    Headers(List<Path> folders) {
        this.folders = folders;
    }

    /** Looks beside a file, if one is given, and then in the folders. The same file is always the same source. */
    Optional<Source> find(String name, @Nullable Source beside) throws IOException {
        List<Path> candidates = new ArrayList<>();
        try {
            if (beside != null) {
                candidates.add(Path.of(beside.name()).resolveSibling(name));
            }
            folders.forEach(folder -> candidates.add(folder.resolve(name)));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
        for (Path file : candidates) {
            if (Files.isRegularFile(file)) {
                Path real = file.toRealPath();
                if (!read.containsKey(real)) {
                    read.put(real, new Source(file.toString(), text(Files.newInputStream(file))));
                }
                return Optional.of(read.get(real));
            }
        }
        return Optional.empty();
    }

    static Optional<Source> standIn(String name) {
        return Optional.ofNullable(name.matches("[a-z0-9]+\\.h") ? Headers.class.getResourceAsStream(name) : null)
                .map(stream -> {
                    try {
                        return new Source("<" + name + ">", text(stream));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    /** Reads no more than it takes to see that a file is too long. */
    private static String text(InputStream stream) throws IOException {
        try (stream) {
            return new String(stream.readNBytes(4 * Limits.FILE_SIZE + 1), StandardCharsets.UTF_8);
        }
    }
}
