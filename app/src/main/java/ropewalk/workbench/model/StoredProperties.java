package ropewalk.workbench.model;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;

/** The workbench's own files: Java properties, with {@code format = 1}. A file without a format is of format 1. */
final class StoredProperties {
    private static final String FORMAT = "format";

    private StoredProperties() {}

    /** Empty if the file is absent or damaged. */
    static Properties read(Path file) {
        Properties stored = new Properties();
        try {
            stored.load(new StringReader(TextFile.of(Files.readString(file)).text()));
        } catch (IOException | IllegalArgumentException e) {
            stored.clear();
        }
        return stored;
    }

    static boolean isUnderstood(Properties stored) {
        return formatOf(stored).equals("1");
    }

    static String formatOf(Properties stored) {
        return stored.getProperty(FORMAT, "1").strip();
    }

    static void write(Properties stored, Path file) throws IOException {
        Properties entries = new Properties();
        entries.putAll(stored);
        entries.remove(FORMAT);
        // A stream gets escapes for all but ASCII, so even half a surrogate pair is kept.
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        entries.store(bytes, null);
        Files.createDirectories(file.toAbsolutePath().getParent());
        TextFile.of(FORMAT + " = 1\n" + bytes.toString(StandardCharsets.US_ASCII))
                .write(file);
    }

    /** Empty for a text that is no absolute path on this system. */
    static Optional<Path> path(String text) {
        try {
            return Optional.of(Path.of(text)).filter(Path::isAbsolute);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
