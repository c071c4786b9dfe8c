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
        Terminal streams = Terminal.ofProcess();
        Terminal terminal = streams.interactive()
                ? new Terminal(new Commentary.Keyboard(streams.in()), streams.out(), streams.err(), true)
                : streams;
        Thread commentary = new Commentary(terminal.err()).start(Main::isWatched);
        Cli cli = new Cli(terminal, Launcher.standard(), Clusters.ofUser(Connector.TERMINAL), file -> {
            commentary.interrupt();
            openWorkbench(file);
        });
        System.exit(cli.run(List.of(arguments)));
    }

    /** A shell script can tell whether standard error is a terminal. Java can tell only of input and output together. */
    @SuppressWarnings("SystemConsoleNull") // With the jdk.console that ropewalk.cmd sets, it is null on every JDK.
    private static boolean isWatched() {
        String told = System.getProperty("ropewalk.watched");
        return told == null ? System.console() != null : Boolean.parseBoolean(told);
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
