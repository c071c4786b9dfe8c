package ropewalk.workbench.model;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import ropewalk.viz.draw.Theme;

/** What the workbench remembers between launches. */
public final class Preferences {
    private final Path file;
    private final Properties stored = new Properties();
    private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>();

    /** Starts from the defaults if the file is absent or damaged. */
    public Preferences(Path file) {
        this.file = file;
        try (Reader reader = Files.newBufferedReader(file)) {
            stored.load(reader);
        } catch (IOException | IllegalArgumentException e) {
            stored.clear();
        }
        theme.set(Theme.DARK.name().equals(stored.getProperty("theme")) ? Theme.DARK : Theme.LIGHT);
        theme.addListener((property, before, now) -> stored.setProperty("theme", now.name()));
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

    public void save() throws IOException {
        StringWriter text = new StringWriter();
        stored.store(text, null);
        Files.createDirectories(file.toAbsolutePath().getParent());
        TextFile.of(text.toString()).write(file);
    }
}
