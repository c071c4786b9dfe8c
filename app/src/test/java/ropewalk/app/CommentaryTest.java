package ropewalk.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import ropewalk.cli.Cli;
import ropewalk.cli.Terminal;
import ropewalk.cluster.Clusters;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.launch.shell.Connector;
import ropewalk.testing.Repository;

class CommentaryTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Activity.class)
    void itsPlacesExist(Activity activity) {
        assertThat(activity.places()).allSatisfy(place -> {
            String resource = place.replace('.', '/') + (place.endsWith(".") ? "" : ".class");
            assertThat(ClassLoader.getSystemResource(resource)).as(place).isNotNull();
        });
    }

    @Test
    void theInnerActivityIsNamed() {
        assertThat(Activity.of(List.of("ropewalk.compile.Compilation", "ropewalk.dependence.Dependences")))
                .contains(Activity.DEPENDENCES);
        assertThat(Activity.of(List.of("ropewalk.cli.Cli", "java.lang.Thread"))).isEmpty();
    }

    @Test
    void aRunIsNamedOnce() {
        assertThat(saidWhileReading(UnaryOperator.identity())).containsExactly("ropewalk: running the program...");
    }

    @Test
    void typingIsNotTalkedOver() {
        assertThat(saidWhileReading(Commentary.Keyboard::new)).isEmpty();
    }

    /** Looks at a run twice each time that it reads its input. */
    private List<String> saidWhileReading(UnaryOperator<InputStream> wrapping) {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        Commentary commentary = new Commentary(new PrintStream(said, true, UTF_8));
        InputStream input = new ByteArrayInputStream("3".getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                commentary.look();
                commentary.look();
                return super.read(buffer, offset, length);
            }
        };
        Cli cli = new Cli(
                new Terminal(wrapping.apply(input), OutputStream.nullOutputStream(), System.err, false),
                new Launcher(new ProgramCache(Repository.path("app/target/test-cache"))),
                new Clusters(folder, Connector.TERMINAL),
                file -> {});
        Path program = Repository.path("sample-programs/first-steps/squares.sis");
        assertThat(cli.run(List.of("run", program.toString()))).isZero();
        return said.toString(UTF_8).lines().toList();
    }
}
