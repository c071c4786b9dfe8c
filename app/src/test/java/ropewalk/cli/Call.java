package ropewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ropewalk.cluster.Clusters;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.launch.shell.Connector;
import ropewalk.testing.Repository;

/** One call of the command line, made in this JVM. */
record Call(int status, String out, String err) {
    static final Launcher LAUNCHER = new Launcher(new ProgramCache(Repository.path("app/target/test-cache")));

    static Call of(Object... arguments) {
        return withInput("", arguments);
    }

    static Call withInput(String input, Object... arguments) {
        List<Path> opened = new ArrayList<>();
        Call call = make(input, opened::add, arguments);
        assertThat(opened).as("files opened in the workbench").isEmpty();
        return call;
    }

    static Call make(String input, Consumer<Path> workbench, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)), out, new PrintStream(err, true, UTF_8), false);
        int status = new Cli(
                        terminal,
                        LAUNCHER,
                        new Clusters(Repository.path("app/target/test-configuration"), Connector.TERMINAL),
                        workbench)
                .run(Stream.of(arguments).map(String::valueOf).toList());
        return new Call(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The output of a call that must have succeeded. */
    String result() {
        assertThat(status).as(err).isZero();
        return out;
    }

    /** The message of a call that must have failed with this status, and through no fault of Ropewalk's. */
    String failure(int expected) {
        assertThat(status).as(err).isEqualTo(expected);
        assertThat(out).isEmpty();
        assertThat(err).doesNotContain("internal error", "Exception");
        return err;
    }
}
