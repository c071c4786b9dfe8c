package ropewalk.launch;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import ropewalk.export.Bundle;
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
        Path jar = folder.resolve(digest(sources, libraries) + ".jar");
        if (isIntact(jar)) {
            jar.toFile().setLastModified(System.currentTimeMillis());
            return jar;
        }
        Map<String, byte[]> classes = Javac.compile(sources, libraries);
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

    /** A folder that holds the project, and what has been built there before. */
    Path folderOf(Bundle project) throws IOException {
        List<JavaSource> files = project.files().entrySet().stream()
                .map(file -> new JavaSource(file.getKey(), file.getValue()))
                .toList();
        Path home = folder.resolve(digest(files, List.of()));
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

    private void store(Map<String, byte[]> classes, Path jar) throws IOException {
        Files.createDirectories(folder);
        Path partial = Files.createTempFile(folder, "partial", ".tmp");
        try {
            write(classes, partial);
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

    private static void write(Map<String, byte[]> classes, Path jar) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey().replace('.', '/') + ".class"));
                zip.write(entry.getValue());
            }
        }
    }

    private static String digest(List<JavaSource> sources, List<Path> libraries) throws IOException {
        StringBuilder key = new StringBuilder(Runtime.version().feature() + " " + Javac.OPTIONS + " " + libraries);
        key.append(supportLibraryChecksum());
        sources.forEach(source ->
                key.append('\0').append(source.className()).append('\0').append(source.text()));
        try {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest(key.toString().getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest, 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A compiled program holds the support library's constants and signatures. */
    private static long supportLibraryChecksum() throws IOException {
        Path location = Javac.locationOf(SpmdProgram.class);
        CRC32 checksum = new CRC32();
        try (Stream<Path> files = Files.walk(location)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                checksum.update(Files.readAllBytes(file));
            }
        }
        return checksum.getValue();
    }
}
