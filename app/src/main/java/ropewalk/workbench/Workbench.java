package ropewalk.workbench;

import java.nio.file.Path;
import javafx.application.Application;
import org.jspecify.annotations.Nullable;

/** Opens the workbench. Not itself an {@code Application}, so that it starts with JavaFX on the class path. */
public final class Workbench {
    private Workbench() {}

    /** Shows the window with a file, or with a sample if there is none, and returns when the user closes it. */
    public static void open(@Nullable Path file) {
        Application.launch(
                WorkbenchApplication.class,
                file == null
                        ? new String[0]
                        : new String[] {file.toAbsolutePath().toString()});
    }
}
