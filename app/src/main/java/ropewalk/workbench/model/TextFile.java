package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text as the editor holds it, with plain line feeds, and the habits of the file that it came from. */
public record TextFile(String text, String lineEnd, boolean byteOrderMark) {
    private static final String MARK = "\uFEFF";

    public static TextFile of(String raw) {
        boolean marked = raw.startsWith(MARK);
        Matcher first = Pattern.compile("\r\n?|\n").matcher(raw);
        return new TextFile(
                raw.substring(marked ? 1 : 0).replaceAll("\r\n?", "\n"), first.find() ? first.group() : "\n", marked);
    }

    public static TextFile read(Path file) throws IOException {
        return of(Files.readString(file));
    }

    public TextFile withText(String other) {
        return new TextFile(other, lineEnd, byteOrderMark);
    }

    /** The text as its file holds it. */
    String raw() {
        return (byteOrderMark ? MARK : "") + text.replace("\n", lineEnd);
    }

    /** Replaces the file in one step, so that a crash leaves either the old text or the new. Links and permissions stay. */
    public void write(Path file) throws IOException {
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(file.toString());
        }
        Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            Files.writeString(
                    draft, raw(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
