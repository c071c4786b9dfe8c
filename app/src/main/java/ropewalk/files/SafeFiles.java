package ropewalk.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes that a crash or a full disk cannot leave half done. */
public final class SafeFiles {
    private SafeFiles() {}

    /** As {@link #replace}, but a device, a pipe or a standard stream is written as it is. */
    public static void write(Path file, byte[] bytes) throws IOException {
        if ((Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(file))
                || file.toString().matches("/dev/(std|fd/).*|/proc/.*")) {
            Files.write(file, bytes);
        } else {
            replace(file, bytes);
        }
    }

    /** Replaces the file in one step, so that a crash leaves either the old text or the new. Links and permissions stay. */
    public static void replace(Path file, String text) throws IOException {
        ByteBuffer encoded = StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(text));
        byte[] bytes = new byte[encoded.remaining()];
        encoded.get(bytes);
        replace(file, bytes);
    }

    private static void replace(Path file, byte[] bytes) throws IOException {
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(file.toString());
        }
        Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            Files.write(draft, bytes, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
