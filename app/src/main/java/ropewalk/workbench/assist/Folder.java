package ropewalk.workbench.assist;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import ropewalk.source.Language;
import ropewalk.workbench.model.Course;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.Preferences;
import ropewalk.workbench.model.Session;

/** The folder that the file tree shows: the one that the user chose, until a file outside it is opened. */
public final class Folder {
    /** A program, a lesson, an assignment or a folder. Only a folder that is unfolded has its contents. */
    public record Entry(Path path, boolean isFolder, List<Entry> contents) {}

    private static final String KEY = "folder";

    private final Preferences preferences;
    private final ObjectProperty<Set<Path>> unfolded = new SimpleObjectProperty<>(Set.of());
    private final IntegerProperty refreshes = new SimpleIntegerProperty();
    private final Derived<Entry> tree;

    public Folder(Session session) {
        preferences = session.preferences();
        tree = new Derived<>(
                session.workers(),
                () -> {
                    Set<Path> open = unfolded.get();
                    return root().map(root -> () -> new Entry(root, true, list(root, open)));
                },
                preferences.watchPaths(KEY),
                unfolded,
                refreshes);
        session.document().saved().map(Document.Contents::file).addListener((property, before, file) -> {
            if (file != null && root().filter(file::startsWith).isEmpty()) {
                show(requireNonNull(file.getParent()));
            }
        });
    }

    public Derived<Entry> tree() {
        return tree;
    }

    public Optional<Path> root() {
        return preferences.paths(KEY).stream().findFirst();
    }

    public void show(Path folder) {
        preferences.setPaths(KEY, List.of(folder.toAbsolutePath().normalize()));
    }

    public void setUnfolded(Path folder, boolean open) {
        unfolded.set(Stream.concat(unfolded.get().stream(), Stream.of(folder))
                .filter(path -> open || !path.equals(folder))
                .collect(Collectors.toUnmodifiableSet()));
    }

    /** Lists the folder again, unless that is under way. */
    public void refresh() {
        if (!tree.busy().get()) {
            refreshes.set(refreshes.get() + 1);
        }
    }

    /** A folder that cannot be read looks empty. */
    private static List<Entry> list(Path folder, Set<Path> open) {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.filter(path -> !name(path).startsWith("."))
                    .map(path -> new Entry(
                            path, Files.isDirectory(path), open.contains(path) ? list(path, open) : List.of()))
                    .filter(entry -> entry.isFolder()
                            || Course.opens(entry.path())
                            || Language.ofFile(name(entry.path())).isPresent())
                    .sorted(Comparator.comparing((Entry entry) -> !entry.isFolder())
                            .thenComparing(entry -> name(entry.path())))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    private static String name(Path path) {
        return path.getFileName().toString().toLowerCase(Locale.ROOT);
    }
}
