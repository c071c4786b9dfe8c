package ropewalk.launch;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import ropewalk.compile.Compiled;
import ropewalk.export.Bundle;
import ropewalk.runtime.FileFault;
import ropewalk.runtime.SpmdProgram;
import ropewalk.verify.JavaSource;
import ropewalk.verify.Javac;

/**
 * Compiled programs, one jar or folder each, named for a digest of all that went into them. A jar appears by an atomic rename, so
 * that any number of processes can share the folder.
 */
public final class ProgramCache {
    private static final Duration KEPT_UNUSED = Duration.ofDays(30);

    private final Path folder;

    public ProgramCache(Path folder) {
        this.folder = folder;
    }

    /** The cache in the place that the platform sets aside for this user. */
    public static ProgramCache ofUser() {
        String system = System.getProperty("os.name");
        String given = System.getenv(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
        Path caches = given == null || given.isEmpty()
                ? Path.of(System.getProperty("user.home"), system.startsWith("Mac") ? "Library/Caches" : ".cache")
                : Path.of(given);
        return new ProgramCache(caches.toAbsolutePath().resolve("ropewalk").resolve("programs"));
    }

    /** The jar of these sources, compiled now unless it has been before. */
    Path jar(List<JavaSource> sources, List<Path> libraries) throws IOException {
        Path jar = folder.resolve(digest(Stream.concat(
                        Stream.of(Javac.OPTIONS + " " + libraries),
                        sources.stream().flatMap(source -> Stream.of(source.className(), source.text()))))
                + ".jar");
        if (isIntact(jar)) {
            jar.toFile().setLastModified(System.currentTimeMillis());
            return jar;
        }
        Map<String, byte[]> classes = new HashMap<>();
        Javac.compile(sources, libraries)
                .forEach((name, bytes) -> classes.put(name.replace('.', '/') + ".class", bytes));
        try {
            store(classes, jar);
            return jar;
        } catch (IOException e) {
            // A read-only or full home folder costs time, and nothing else.
            Path temporary = Files.createTempFile("ropewalk", ".jar");
            temporary.toFile().deleteOnExit();
            write(classes, temporary);
            return temporary;
        }
    }

    /** What this very build of Ropewalk has made of the same words before, or else what it makes of them now. */
    Translation translation(List<String> words, Supplier<Translation> translator) throws IOException {
        String build = Digests.ofBuild(List.of(Compiled.class, Bundle.class, ProgramCache.class));
        Path file = folder.resolve(Digests.of(Stream.concat(Stream.of(build), words.stream())) + ".zip");
        if (isIntact(file)) {
            file.toFile().setLastModified(System.currentTimeMillis());
            return Translation.of(read(file));
        }
        Translation made = translator.get();
        try {
            store(made.entries(), file);
        } catch (IOException e) {
            // As for a jar, this costs only time.
        }
        return made;
    }

    /** A folder that holds the project, and what has been built there before. */
    Path folderOf(Bundle project) throws IOException {
        try {
            return unpacked(project);
        } catch (IOException e) {
            throw new IOException(
                    "cannot build in " + folder + ": " + FileFault.reason(e)
                            + ". Name another folder in XDG_CACHE_HOME, or on Windows in LOCALAPPDATA",
                    e);
        }
    }

    private Path unpacked(Bundle project) throws IOException {
        Path home = folder.resolve(
                digest(project.files().entrySet().stream().flatMap(file -> Stream.of(file.getKey(), file.getValue()))));
        if (!Files.isDirectory(home)) {
            Files.createDirectories(folder);
            Path partial = Files.createTempDirectory(folder, "partial");
            project.writeTo(partial, false);
            // If another process was quicker, its copy serves as well.
            if (!partial.toFile().renameTo(home.toFile())) {
                delete(partial.toFile());
            }
            dropUnused();
        }
        project.writeTo(home, true);
        home.toFile().setLastModified(System.currentTimeMillis());
        return home;
    }

    /** A crash of the machine can leave a renamed file short. */
    private static boolean isIntact(Path jar) throws IOException {
        if (!Files.isReadable(jar)) {
            return false;
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.size() > 0;
        } catch (ZipException | NoSuchFileException e) {
            return false;
        }
    }

    private void store(Map<String, byte[]> entries, Path jar) throws IOException {
        Files.createDirectories(folder);
        Path partial = Files.createTempFile(folder, "partial", ".tmp");
        try {
            write(entries, partial);
            Files.move(partial, jar, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
        dropUnused();
    }

    private static void delete(File entry) {
        File[] inside = Files.isSymbolicLink(entry.toPath()) ? null : entry.listFiles();
        if (inside != null) {
            Stream.of(inside).forEach(ProgramCache::delete);
        }
        entry.delete();
    }

    private void dropUnused() throws IOException {
        long oldest = System.currentTimeMillis() - KEPT_UNUSED.toMillis();
        try (Stream<Path> entries = Files.list(folder)) {
            entries.map(Path::toFile)
                    .filter(file -> file.lastModified() < oldest)
                    .forEach(ProgramCache::delete);
        }
    }

    private static Map<String, byte[]> read(Path file) throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        // Unlike a ZipFile, this checks each entry's checksum.
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries.put(entry.getName(), zip.readAllBytes());
            }
        }
        return entries;
    }

    private static void write(Map<String, byte[]> entries, Path jar) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
    }

    /** A compiled program holds the support library's constants and signatures. */
    private static String digest(Stream<String> parts) throws IOException {
        return Digests.of(Stream.concat(Stream.of(Digests.ofBuild(List.of(SpmdProgram.class))), parts));
    }
}
