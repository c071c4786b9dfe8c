package ropewalk.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * The files in which a run's .npy outputs take shape. Each lies beside its target and replaces it only when the run
 * has succeeded. Rank 0 makes them, while any thread may be ending the run.
 */
final class Drafts {
    private record Draft(String file, Path target, Path path) {}

    private final List<Draft> drafts = new ArrayList<>();
    private boolean ended;

    /** Where a file really is: an output that is a link replaces what the link leads to. */
    static Path target(String file) throws IOException {
        Path path = Path.of(file).toAbsolutePath();
        return Files.exists(path)
                ? path.toRealPath()
                : path.resolveSibling(".").toRealPath().resolve(path.getFileName());
    }

    /** Makes an empty draft of a file, and returns its name. */
    synchronized String create(String file) throws IOException {
        Path target = target(file);
        if (ended) {
            throw FileFault.writing(file, "the run has ended");
        } else if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw FileFault.writing(file, "it is not an ordinary file");
        } else if (Files.exists(target) && !Files.isWritable(target)) {
            throw FileFault.writing(file, "permission denied");
        }
        String name = "ropewalk-" + UUID.randomUUID() + ".part";
        Path path = Files.createFile(target.resolveSibling(name));
        drafts.add(new Draft(file, target, path));
        if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(target));
        }
        return name;
    }

    synchronized void commit() {
        for (Draft draft : drafts) {
            try {
                Files.move(draft.path(), draft.target(), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw FileFault.writing(draft.file(), e);
            }
        }
        drafts.clear();
    }

    /** A draft that cannot be deleted does no harm, and must not hide why the run failed. */
    synchronized void discard() {
        drafts.removeIf(draft -> draft.path().toFile().delete());
    }

    /** Discards what has not been committed, and refuses any more. */
    synchronized void end() {
        ended = true;
        discard();
    }
}
