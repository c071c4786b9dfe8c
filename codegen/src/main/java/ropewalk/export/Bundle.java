package ropewalk.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import ropewalk.runtime.FileFault;

/** The text files of a project, by their paths within it. Those that start with {@code #!} are executable. */
public record Bundle(SortedMap<String, String> files) {
    /** Files that differ from the bundle's are in its way. */
    public static final class Occupied extends IOException {
        Occupied(Path folder, List<String> names) {
            super(folder + " already has other " + (names.size() == 1 ? "content in " : "contents in ")
                    + String.join(", ", names.subList(0, Math.min(5, names.size())))
                    + (names.size() > 5 ? " and " + (names.size() - 5) + " more" : ""));
        }
    }

    public static final Bundle EMPTY = new Bundle(Collections.emptySortedMap());

    public Bundle with(String name, String text) {
        return with("", Map.of(name, text));
    }

    /** Adds files, with a prefix such as {@code "src/"} before each name. */
    public Bundle with(String prefix, Map<String, String> more) {
        SortedMap<String, String> all = new TreeMap<>(files);
        more.forEach((name, text) -> all.put(prefix + name, text));
        return new Bundle(Collections.unmodifiableSortedMap(all));
    }

    public static boolean isExecutable(String text) {
        return text.startsWith("#!");
    }

    /** The files that writing to a folder would replace with something else. */
    public List<String> conflicts(Path folder) throws IOException {
        List<String> names = new ArrayList<>();
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            if (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !holds(path, file.getValue())) {
                names.add(file.getKey());
            }
        }
        return names;
    }

    /**
     * Writes the files, and leaves all others alone. None is replaced until there has been room for all.
     *
     * @throws Occupied before it writes anything, if there are conflicts and it may not overwrite
     */
    public void writeTo(Path folder, boolean overwrite) throws IOException {
        List<String> conflicts = conflicts(folder);
        if (!overwrite && !conflicts.isEmpty()) {
            throw new Occupied(folder, conflicts);
        }
        Map<Path, Path> drafts = new LinkedHashMap<>();
        try {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = folder.resolve(file.getKey());
                if (!holds(path, file.getValue())) {
                    if (!Files.isDirectory(path.resolveSibling("."))) {
                        Files.createDirectories(path.getParent());
                    }
                    drafts.put(path, path.resolveSibling("." + UUID.randomUUID() + ".tmp"));
                    draft(drafts.get(path), path, file.getValue());
                }
                if (isExecutable(file.getValue())) {
                    drafts.getOrDefault(path, path).toFile().setExecutable(true, false);
                }
            }
            // A link is replaced, so that the file it leads to stays as it is.
            for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
                Files.move(draft.getValue(), draft.getKey(), StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            drafts.values().forEach(draft -> draft.toFile().delete());
        }
    }

    /** A failure names the file that the user knows. */
    private static void draft(Path draft, Path path, String text) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileSystemException(path.toString(), null, "it is a folder");
        }
        try {
            Files.writeString(draft, text, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new FileSystemException(path.toString(), null, FileFault.reason(e));
        }
    }

    private static boolean holds(Path path, String text) throws IOException {
        return Files.isRegularFile(path) && Arrays.equals(Files.readAllBytes(path), text.getBytes(UTF_8));
    }
}
