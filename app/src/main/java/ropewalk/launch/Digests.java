package ropewalk.launch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import ropewalk.verify.Javac;

/** Names for what the cache holds. */
final class Digests {
    private Digests() {}

    static String of(Stream<String> parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            parts.map(part -> part.getBytes(StandardCharsets.UTF_8)).forEachOrdered(bytes -> {
                digest.update(
                        ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
                digest.update(bytes);
            });
            return HexFormat.of().formatHex(digest.digest(), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Tells one build from another: of the JDK, and of the jars or folders that some classes come from. */
    static String ofBuild(List<Class<?>> classes) throws IOException {
        StringBuilder checksums = new StringBuilder(Runtime.version().toString());
        for (Path location : classes.stream().map(Javac::locationOf).distinct().toList()) {
            CRC32 checksum = new CRC32();
            try (Stream<Path> files = Files.walk(location)) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    checksum.update(Files.readAllBytes(file));
                }
            }
            checksums.append(' ').append(checksum.getValue());
        }
        return checksums.toString();
    }
}
