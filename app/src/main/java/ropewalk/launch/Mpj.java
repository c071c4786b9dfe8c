package ropewalk.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.verify.JavaSource;
import ropewalk.verify.Javac;

/** An installation of MPJ Express. */
record Mpj(Path home) {
    static final String ENGINE = "ropewalk.mpj.MpjEngine";

    private static final String TRANSPORT = "ropewalk.mpj.MpjTransport";
    private static final Path DEBIAN_HOME = Path.of("/usr/share/mpj");
    private static final Path DEBIAN_LOG4J = Path.of("/usr/share/java/log4j-1.2.jar");

    static Optional<Mpj> find() {
        return Optional.of(new Mpj(expectedHome())).filter(mpj -> Files.isRegularFile(mpj.library("mpj.jar")));
    }

    static String whyMissing() {
        return "MPJ Express is not installed: there is no " + new Mpj(expectedHome()).library("mpj.jar")
                + ". Set MPJ_HOME to its folder, install Debian's libmpj-java, or use the embedded engine";
    }

    private static Path expectedHome() {
        String given = System.getenv("MPJ_HOME");
        return given == null || given.isEmpty() ? DEBIAN_HOME : Path.of(given).toAbsolutePath();
    }

    List<Path> classPath() {
        return Stream.of(library("mpj.jar"), library("smpdev.jar"), library("log4j-1.2.11.jar"), DEBIAN_LOG4J)
                .filter(Files::isRegularFile)
                .toList();
    }

    private Path library(String name) {
        return home.resolve("lib").resolve(name);
    }

    /** The source that binds the support library to MPJ, which can be compiled only where MPJ is. */
    static List<JavaSource> binding() throws IOException {
        List<JavaSource> sources = new ArrayList<>();
        for (String className : List.of(ENGINE, TRANSPORT)) {
            String resource = "/" + className.replace('.', '/') + ".java";
            try (InputStream text = Objects.requireNonNull(Javac.class.getResourceAsStream(resource), resource)) {
                sources.add(new JavaSource(className, new String(text.readAllBytes(), StandardCharsets.UTF_8)));
            }
        }
        return sources;
    }
}
