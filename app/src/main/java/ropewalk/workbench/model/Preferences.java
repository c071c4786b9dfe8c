package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import ropewalk.viz.draw.Theme;

/** What the workbench remembers between launches. Keys that it does not know are kept, and a value that it cannot use is ignored. */
public final class Preferences {
    private final Path file;
    private final ObservableMap<String, String> stored = FXCollections.observableHashMap();
    private final Map<String, ObservableValue<List<Path>>> watched = new HashMap<>();
    private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>();

    /** False for the file of a later Ropewalk, which is neither read nor replaced. */
    private final boolean understood;

    private final String format;

    private Map<String, String> written;

    /** Starts from the defaults if the file is absent or damaged. */
    public Preferences(Path file) {
        this.file = file;
        Properties found = StoredProperties.read(file);
        understood = StoredProperties.isUnderstood(found);
        format = StoredProperties.formatOf(found);
        if (understood) {
            found.stringPropertyNames().forEach(key -> stored.put(key, found.getProperty(key)));
        }
        written = Map.copyOf(stored);
        theme.set(Theme.DARK.name().equals(stored.get("theme")) ? Theme.DARK : Theme.LIGHT);
        theme.addListener((property, before, now) -> stored.put("theme", now.name()));
    }

    public static Preferences ofUser() {
        return new Preferences(Path.of(System.getProperty("user.home"), ".ropewalk", "workbench.properties"));
    }

    public ObjectProperty<Theme> theme() {
        return theme;
    }

    public void switchTheme() {
        theme.set(theme.get() == Theme.DARK ? Theme.LIGHT : Theme.DARK);
    }

    public boolean flag(String key, boolean usual) {
        return Boolean.parseBoolean(stored.getOrDefault(key, Boolean.toString(usual)));
    }

    public void setFlag(String key, boolean value) {
        stored.put(key, Boolean.toString(value));
    }

    /** The stored number, brought into a range. */
    public double number(String key, double usual, double least, double greatest) {
        String text = stored.getOrDefault(key, "").strip();
        return Math.max(least, Math.min(greatest, text.matches("\\d+(\\.\\d+)?") ? Double.parseDouble(text) : usual));
    }

    public void setNumber(String key, double value) {
        stored.put(key, String.format(Locale.ROOT, "%.3f", value));
    }

    public String text(String key) {
        return stored.getOrDefault(key, "");
    }

    public void setText(String key, String value) {
        if (value.isEmpty()) {
            stored.remove(key);
        } else {
            stored.put(key, value);
        }
    }

    public List<Path> paths(String key) {
        return stored.getOrDefault(key, "")
                .lines()
                .flatMap(line -> StoredProperties.path(line).stream())
                .toList();
    }

    public ObservableValue<List<Path>> watchPaths(String key) {
        return watched.computeIfAbsent(key, unused -> Bindings.createObjectBinding(() -> paths(key), stored));
    }

    public void setPaths(String key, List<Path> paths) {
        setText(key, paths.stream().map(Path::toString).collect(Collectors.joining("\n")));
    }

    /** Why the file is not used, if it is of another format. */
    Optional<String> refusal() {
        return understood
                ? Optional.empty()
                : Optional.of(
                        file + " has format " + format + ", and this Ropewalk reads format 1, so it is left as it is");
    }

    Path folder() {
        return file.toAbsolutePath().resolveSibling(".").normalize();
    }

    Path draftsFolder() {
        return file.resolveSibling("unsaved");
    }

    /** The work of saving the preferences as they are now, which is none if they have not changed. */
    Disk.Writing saving() {
        if (!understood || stored.equals(written)) {
            return () -> {};
        }
        written = Map.copyOf(stored);
        Properties now = new Properties();
        now.putAll(stored);
        return () -> StoredProperties.write(now, file);
    }
}
