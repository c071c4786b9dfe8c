package ropewalk.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ropewalk.verify.Javac;

/** The scripts, templates and sources that ship inside Ropewalk. */
final class Resources {
    private static final Pattern BLANK = Pattern.compile("\\{\\{(\\w+)}}");

    private Resources() {}

    static String text(String name) {
        try (InputStream text = Objects.requireNonNull(Resources.class.getResourceAsStream(name), name)) {
            return new String(text.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A template with each {@code {{name}}} filled in. */
    static String filled(String name, Map<String, String> values) {
        return BLANK.matcher(text(name))
                .replaceAll(blank -> Matcher.quoteReplacement(Objects.requireNonNull(values.get(blank.group(1)))));
    }

    /** The files of a folder such as {@code ropewalk/mpj}, by name. */
    static SortedMap<String, String> folder(String name) {
        Path location = Javac.locationOf(Resources.class);
        try (FileSystem jar = Files.isDirectory(location) ? null : FileSystems.newFileSystem(location);
                Stream<Path> files = Files.list(jar == null ? location.resolve(name) : jar.getPath(name))) {
            SortedMap<String, String> texts = new TreeMap<>();
            files.map(file -> String.valueOf(file.getFileName()))
                    .forEach(file -> texts.put(file, text("/" + name + "/" + file)));
            return texts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
