package ropewalk.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ropewalk.testing.Finished;

/**
 * A machine made of new network, mount, host-name, IPC and process namespaces. They have no names and live only as long as a
 * pipe from this JVM, so nothing outlasts a test however it ends.
 */
final class Host implements AutoCloseable {
    private static final Pattern PERMANENT = Pattern.compile(
            "\\d+ +(Z.*|\\S+ +(cat|ps .*|\\S*(munged|slurmctld|slurmd)\\b.*|.*slurmscriptd.*|.*\\[listener].*))");

    final String name;
    final Path home;
    private final Process namespaces;
    private final long init;

    Host(String name, Path folder) throws IOException {
        this.name = name;
        this.home = Files.createDirectories(folder.resolve(name));
        namespaces = new ProcessBuilder(
                        "unshare",
                        "-n",
                        "-m",
                        "-u",
                        "-i",
                        "-p",
                        "-f",
                        "--kill-child",
                        "--mount-proc",
                        "bash",
                        "-c",
                        "echo; cat; :")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertThat(namespaces.getInputStream().read())
                .as("namespaces were made")
                .isEqualTo('\n');
        init = namespaces.children().findFirst().orElseThrow().pid();
    }

    long init() {
        return init;
    }

    /** What makes a command run on this host. */
    List<String> prefix() {
        return List.of(
                "nsenter",
                "-t",
                Long.toString(init),
                "-n",
                "-m",
                "-u",
                "-i",
                "-p",
                "env",
                "-u",
                "SSH_AUTH_SOCK",
                "-u",
                "DISPLAY",
                "HOME=" + home,
                "TMPDIR=/run/tmp",
                "JAVA_HOME=" + System.getProperty("java.home"),
                "PATH=/usr/sbin:/usr/bin:/sbin:/bin");
    }

    List<String> command(Object... words) {
        return Stream.concat(prefix().stream(), Stream.of(words).map(String::valueOf))
                .toList();
    }

    /** Runs a script, in the home folder, that must succeed. */
    String script(String text, Object... arguments) {
        List<String> command = new ArrayList<>(command("bash", "-ec", "cd; " + text, "bash"));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return Finished.run(command, "").result();
    }

    /** The id, state and command of each process but the host's own services. */
    List<String> processes() {
        return Finished.run(command("ps", "-ww", "-eo", "pid=,stat=,args="), "")
                .result()
                .lines()
                .map(String::strip)
                .filter(line ->
                        !line.startsWith("1 ") && !PERMANENT.matcher(line).matches())
                .toList();
    }

    /** The ids, on this host, of a run's ranks. */
    List<String> ranks() {
        return processes().stream()
                .filter(line -> line.matches(
                        "\\d+ +\\S+ +(\\S*java .* ropewalk.mpj.Member .*|/((?! -n ).)*/build/jacobi --ranks .*)"))
                .map(line -> line.substring(0, line.indexOf(' ')))
                .toList();
    }

    @Override
    public void close() throws IOException {
        namespaces.getOutputStream().close();
        namespaces.onExit().join();
    }
}
