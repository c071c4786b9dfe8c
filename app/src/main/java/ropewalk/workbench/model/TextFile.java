package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ropewalk.files.SafeFiles;
import ropewalk.source.Source;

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
        return of(Source.read(file).text());
    }

    public TextFile withText(String other) {
        return new TextFile(other, lineEnd, byteOrderMark);
    }

    /** The text as its file holds it. */
    String raw() {
        return (byteOrderMark ? MARK : "") + text.replace("\n", lineEnd);
    }

    public void write(Path file) throws IOException {
        SafeFiles.replace(file, raw());
    }
}
