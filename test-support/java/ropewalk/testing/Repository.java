package ropewalk.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the samples and test data of the checkout under test. */
public final class Repository {
    private Repository() {}

    public static Path path(String relative) {
        return Path.of(System.getProperty("ropewalk.root", ".."))
                .resolve(relative)
                .normalize();
    }

    /** The files of a folder whose names end in {@code suffix}, in name order. */
    public static List<Path> files(String folder, String suffix) {
        try (Stream<Path> entries = Files.list(path(folder))) {
            return entries.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The file's name without its extension. */
    public static String stem(Path file) {
        String name = file.getFileName().toString();
        return name.substring(0, name.lastIndexOf('.'));
    }

    /** The file beside {@code file} with the same stem and another suffix, such as {@code ".in"}. */
    public static Path sibling(Path file, String suffix) {
        return file.resolveSibling(stem(file) + suffix);
    }
}
