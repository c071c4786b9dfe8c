package ropewalk.workbench.model;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.source.Language;

/** A bundled program with its input, named by its folder and file in {@code sample-programs}. */
public record Sample(String topic, String fileName, String text, String input) {
    private static final String FOLDER = "ropewalk/samples";
    private static final Pattern COMMENT = Pattern.compile("(?:%|//|!|C(?!\\S))(.*)");

    /** Every sample, by topic and name. */
    public static List<Sample> bundled() {
        return reading(Sample::under);
    }

    /** The text of each bundled file whose name has an ending, by name. */
    static SortedMap<String, String> texts(String ending) {
        return reading(root -> {
            SortedMap<String, String> texts = new TreeMap<>();
            for (Path file : files(root, name -> name.endsWith(ending))) {
                texts.put(file.getFileName().toString(), TextFile.read(file).text());
            }
            return texts;
        });
    }

    private interface Reading<T> {
        T from(Path root) throws IOException;
    }

    private static <T> T reading(Reading<T> reading) {
        try {
            Path classes = Path.of(Sample.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(classes)) {
                return reading.from(classes.resolve(FOLDER));
            }
            try (FileSystem jar = FileSystems.newFileSystem(classes)) {
                return reading.from(jar.getPath("/", FOLDER));
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("the bundled samples cannot be read", e);
        }
    }

    /** A SISAL sample goes by its stem, and any other shows its language. */
    public String name() {
        return fileName.replaceFirst("\\.sis$", "");
    }

    /** The comment with which the program opens. */
    public String summary() {
        return text.lines()
                .map(COMMENT::matcher)
                .takeWhile(Matcher::matches)
                .map(line -> line.group(1).strip())
                .collect(Collectors.joining(" "));
    }

    private static List<Sample> under(Path root) throws IOException {
        List<Sample> samples = new ArrayList<>();
        for (Path file : files(root, name -> Language.ofFile(name).isPresent())) {
            Path input = Document.inputBeside(file);
            samples.add(new Sample(
                    root.relativize(file).getName(0).toString(),
                    file.getFileName().toString(),
                    TextFile.read(file).text(),
                    Files.exists(input) ? TextFile.read(input).text() : ""));
        }
        return samples;
    }

    private static List<Path> files(Path root, Predicate<String> named) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(path -> named.test(path.toString())).sorted().toList();
        }
    }
}
