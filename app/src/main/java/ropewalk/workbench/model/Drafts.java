package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Unsaved work, kept on disk in case the workbench dies. Each workbench has one file, and a lock beside it that the
 * system releases when the process ends: a file whose lock is free has been abandoned.
 */
final class Drafts {
    private static final String SUFFIX = ".properties";

    private final Path folder;
    private final Path own;
    private @Nullable FileChannel lock;
    private List<Snapshot> kept = List.of();

    Drafts(Path folder) {
        this.folder = folder;
        this.own = folder.resolve(UUID.randomUUID() + SUFFIX);
    }

    /** Makes these the drafts of this workbench. */
    synchronized void keep(List<Snapshot> unsaved) throws IOException {
        if (unsaved.equals(kept)) {
            return;
        }
        if (unsaved.isEmpty()) {
            Files.deleteIfExists(own);
            release();
            Files.deleteIfExists(lockOf(own));
        } else {
            claim();
            Properties stored = new Properties();
            for (int i = 0; i < unsaved.size(); i++) {
                write(unsaved.get(i), i + ".", stored);
            }
            StoredProperties.write(stored, own);
        }
        kept = unsaved;
    }

    /** Takes over what dead workbenches left. A file that cannot be understood stays where it is. */
    synchronized List<Snapshot> adoptAbandoned() throws IOException {
        List<Snapshot> adopted = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.filter(path -> path.toString().endsWith(SUFFIX) && !path.equals(own))
                        .sorted()
                        .toList()) {
                    adopted.addAll(adopt(file));
                }
            }
        }
        return adopted;
    }

    /** Gives up the lock and leaves the drafts, as the end of the process would. */
    synchronized void release() throws IOException {
        if (lock != null) {
            lock.close();
            lock = null;
        }
    }

    private List<Snapshot> adopt(Path file) {
        List<Snapshot> found = new ArrayList<>();
        try (FileChannel channel = open(lockOf(file))) {
            Properties stored = channel.tryLock() == null ? new Properties() : StoredProperties.read(file);
            for (int i = 0; StoredProperties.isUnderstood(stored) && stored.containsKey(i + ".name"); i++) {
                found.add(read(i + ".", stored));
            }
            if (found.isEmpty()) {
                return found;
            }
            keep(Stream.concat(kept.stream(), found.stream()).toList());
            Files.delete(file);
            Files.deleteIfExists(lockOf(file));
        } catch (OverlappingFileLockException | IOException e) {
            // What was read is offered all the same. At worst it is offered again.
            return found;
        }
        return found;
    }

    private void claim() throws IOException {
        if (lock == null) {
            Files.createDirectories(folder);
            if (Files.getFileAttributeView(folder, PosixFileAttributeView.class) != null) {
                // The files that the drafts are of may be private.
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
            lock = open(lockOf(own));
            lock.lock();
        }
    }

    private static FileChannel open(Path lock) throws IOException {
        return FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    private static Path lockOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".lock");
    }

    private static void write(Snapshot snapshot, String prefix, Properties stored) {
        Document.Contents saved = snapshot.saved();
        Map.of(
                        "name", saved.name(),
                        "file", Objects.toString(saved.file(), ""),
                        "saved.text", saved.source().raw(),
                        "saved.input", saved.input().raw(),
                        "saved.longInput", Objects.toString(saved.longInput(), ""),
                        "saved.plan", saved.plan().raw(),
                        "text", snapshot.text(),
                        "input", snapshot.input(),
                        "plan", snapshot.plan())
                .forEach((key, value) -> stored.setProperty(prefix + key, value));
    }

    private static Snapshot read(String prefix, Properties stored) {
        UnaryOperator<String> value = key -> stored.getProperty(prefix + key, "");
        Document.Contents saved = new Document.Contents(
                value.apply("name"),
                StoredProperties.path(value.apply("file")).orElse(null),
                TextFile.of(value.apply("saved.text")),
                TextFile.of(value.apply("saved.input")),
                StoredProperties.path(value.apply("saved.longInput")).orElse(null),
                TextFile.of(value.apply("saved.plan")));
        return new Snapshot(saved, value.apply("text"), value.apply("input"), value.apply("plan"));
    }
}
