package ropewalk.app;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.cli.Cli;
import ropewalk.cli.Terminal;
import ropewalk.launch.Launcher;

/** Starts Ropewalk. It is no JavaFX application itself, so that commands load none of JavaFX. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new Cli(Terminal.ofProcess(), Launcher.standard(), Main::openWorkbench).run(List.of(arguments)));
    }

    private static void openWorkbench(@Nullable Path file) {
        throw new UnsupportedOperationException("this build has no workbench");
    }
}
