package ropewalk.workbench.model;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A bundled program with its input, named by its folder and file in {@code sample-programs}. */
public record Sample(String topic, String fileName, String text, String input) {
    /** Every sample, by topic and name. */
    public static List<Sample> bundled() {
        try {
            Path classes = Path.of(Sample.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(classes)) {
                return under(classes);
            }
            try (FileSystem jar = FileSystems.newFileSystem(classes)) {
                return under(jar.getPath("/"));
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("the bundled samples cannot be read", e);
        }
    }

    public String name() {
        return Document.stem(fileName);
    }

    /** The comment with which the program opens. */
    public String summary() {
        return text.lines()
                .takeWhile(line -> line.startsWith("%"))
                .map(line -> line.substring(1).strip())
                .collect(Collectors.joining(" "));
    }

    private static List<Sample> under(Path classes) throws IOException {
        Path root = classes.resolve("ropewalk/samples");
        List<Sample> samples = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".sis"))
                    .sorted()
                    .toList()) {
                Path input = Document.inputBeside(file);
                samples.add(new Sample(
                        root.relativize(file).getName(0).toString(),
                        file.getFileName().toString(),
                        TextFile.read(file).text(),
                        Files.exists(input) ? TextFile.read(input).text() : ""));
            }
        }
        return samples;
    }
}
