package ropewalk.lesson;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import ropewalk.compile.Compiled;
import ropewalk.compile.Settings;
import ropewalk.source.Language;
import ropewalk.source.Source;

/** The source that a lesson shows, with its input, which is empty if it has none. */
public record Program(String fileName, String text, String input) {
    /** A bundled program, named like {@code stencils/smooth.sis}. */
    static Program sample(String name) {
        try {
            Optional<String> text = name.matches("[\\w-]+/[\\w-]+\\.\\w+")
                            && Language.ofFile(name).isPresent()
                    ? bundled(name)
                    : Optional.empty();
            return new Program(
                    name.substring(name.indexOf('/') + 1),
                    text.orElseThrow(() -> new IllegalArgumentException(
                            "there is no sample '" + name + "': name its topic and file, as in stencils/smooth.sis")),
                    bundled(inputOf(name)).orElse(""));
        } catch (IOException e) {
            throw new IllegalStateException("the bundled samples cannot be read", e);
        }
    }

    static Program read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException("there is no file " + file);
        }
        String name = file.getFileName().toString();
        Path input = file.resolveSibling(inputOf(name));
        try {
            return new Program(name, Files.readString(file), Files.isRegularFile(input) ? Files.readString(input) : "");
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(file + " or its input is not UTF-8 text", e);
        } catch (IOException e) {
            throw new IllegalArgumentException(file + " or its input cannot be read", e);
        }
    }

    Compiled compilation() {
        return Compiled.of(List.of(new Source(fileName, text)), Settings.DEFAULT.withPlain(true));
    }

    private static String inputOf(String name) {
        return name.replaceFirst("\\.[^.]*$", "") + ".in";
    }

    private static Optional<String> bundled(String name) throws IOException {
        try (InputStream bytes = Program.class.getResourceAsStream("/ropewalk/samples/" + name)) {
            return Optional.ofNullable(bytes == null ? null : new String(bytes.readAllBytes(), StandardCharsets.UTF_8));
        }
    }
}
