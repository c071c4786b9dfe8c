package ropewalk.app;

import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import ropewalk.cli.Cli;
import ropewalk.cli.Terminal;
import ropewalk.cluster.Clusters;
import ropewalk.launch.Launcher;
import ropewalk.launch.shell.Connector;
import ropewalk.workbench.Workbench;

/** Starts Ropewalk. It is no JavaFX application itself, so that commands load none of JavaFX. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new Cli(
                        Terminal.ofProcess(),
                        Launcher.standard(),
                        Clusters.ofUser(Connector.TERMINAL),
                        Main::openWorkbench)
                .run(List.of(arguments)));
    }

    private static void openWorkbench(@Nullable Path file) {
        // JavaFX warns that it is on the class path. A logger keeps its level only while something refers to it.
        Logger javafx = Logger.getLogger("javafx");
        javafx.setLevel(Level.SEVERE);
        try {
            Workbench.open(file);
        } finally {
            Reference.reachabilityFence(javafx);
        }
    }
}
