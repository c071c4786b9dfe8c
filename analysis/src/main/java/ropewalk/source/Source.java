package ropewalk.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One input file. Two sources are equal only if they are the same object, which keeps spans cheap to compare. */
public final class Source {
    public static final int MOST_BYTES = 16_000_000;

    private final String name;
    private final String text;
    private final int[] lineStarts;

    public Source(String name, String text) {
        this.name = name;
        this.text = text;
        // A byte-order mark takes up no column.
        int first = text.startsWith("\uFEFF") ? 1 : 0;
        this.lineStarts = IntStream.rangeClosed(first, text.length())
                .filter(offset -> offset == first || text.charAt(offset - 1) == '\n')
                .toArray();
    }

    /** Reads a file as UTF-8, and refuses one beyond {@link #MOST_BYTES}. */
    public static Source read(Path file) throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new FileSystemException(
                        file.toString(), null, "it is larger than the limit of " + MOST_BYTES / 1_000_000 + " MB");
            }
            return new Source(
                    file.toString(),
                    StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(bytes))
                            .toString());
        }
    }

    public String name() {
        return name;
    }

    /** A source's name without its folder, on any system. */
    public static String withoutFolder(String name) {
        return name.replaceFirst("(?s).*[/\\\\]", "");
    }

    /** By the extension of its name. A file with no known extension is SISAL. */
    public Language language() {
        return Language.ofFile(name).orElse(Language.SISAL);
    }

    public boolean isIf1() {
        return language() == Language.IF1;
    }

    public String text() {
        return text;
    }

    public int lineCount() {
        return lineStarts.length;
    }

    /** The line, counted from 1, that holds a character offset. */
    public int lineAt(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : Math.max(1, -found - 1);
    }

    /** A whole line, counted from 1, without its line end. */
    public Span line(int number) {
        int start = lineStarts[number - 1];
        int end = number < lineStarts.length ? lineStarts[number] - 1 : text.length();
        return new Span(this, start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end);
    }

    @Override
    public String toString() {
        return name;
    }
}
