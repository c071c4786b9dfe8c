package ropewalk.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ropewalk.export.Nodes;
import ropewalk.export.Site;
import ropewalk.export.Words;
import ropewalk.launch.shell.Workspace;

/** Looks at what each host of a cluster has, by way of the first. */
final class HostChecks {
    private static final Pattern ANSWER = Pattern.compile("ropewalk ([A-Z_]+) (yes|no) (.*)");

    private final Workspace workspace;
    private final Site site;
    private final Consumer<Finding> findings;

    /** The workspace must hold the site's scripts. */
    HostChecks(Workspace workspace, Site site, Consumer<Finding> findings) {
        this.workspace = workspace;
        this.site = site;
        this.findings = findings;
    }

    void checkAll() throws IOException {
        check(workspace.shell().host(), Function.identity());
        if (site.nodes() instanceof Nodes.Hosts hosts) {
            for (String host : hosts.names().subList(1, hosts.names().size())) {
                if (holds(host, Need.HOP, on(host, List.of("true")))) {
                    if (hosts.shared()) {
                        holds(host, Need.SHARING, on(host, List.of("test", "-f", workspace.path() + "/run.sh")));
                    } else {
                        holds(
                                host,
                                Need.SCRATCH,
                                on(
                                        host,
                                        List.of(
                                                "sh",
                                                "-c",
                                                "mkdir -p \"$0\" && rmdir \"$0\"",
                                                workspace.path() + ".try")));
                    }
                    check(host, command -> on(host, command));
                }
            }
        }
    }

    private static List<String> on(String host, List<String> command) {
        return List.of("scripts/ropewalk-ssh", "--bare", host, Words.join(command));
    }

    private boolean holds(String host, Need need, List<String> command) throws IOException {
        boolean met = workspace.execute(command) == 0;
        findings.accept(new Finding(host, need, met, met ? "" : String.join("\n", workspace.log())));
        return met;
    }

    private void check(String host, Function<List<String>, List<String>> there) throws IOException {
        List<String> command = List.of(
                "bash",
                site.setup().isEmpty() ? "-c" : "-lc",
                "trap 'echo \"error: it fails at: $BASH_COMMAND\"; exit 1' ERR; eval \"$3\"; trap - ERR\n" + script(),
                "bash",
                Words.split(site.compiler()).get(0),
                Words.split(site.launcher()).get(0),
                String.join("\n", site.setup()));
        if (workspace.execute(there.apply(command)) != 0) {
            Need need = site.setup().isEmpty() ? Need.LOGIN : Need.SETUP;
            findings.accept(new Finding(host, need, false, String.join("\n", workspace.log())));
            return;
        }
        for (String line : workspace.log()) {
            Matcher answer = ANSWER.matcher(line);
            if (answer.matches() && matters(Need.valueOf(answer.group(1)))) {
                findings.accept(new Finding(
                        host, Need.valueOf(answer.group(1)), answer.group(2).equals("yes"), answer.group(3)));
            }
        }
    }

    private boolean matters(Need need) {
        return switch (need) {
            case SLURM -> site.nodes() instanceof Nodes.Slurm;
            case TAR -> site.nodes() instanceof Nodes.Hosts hosts && !hosts.shared();
            default -> true;
        };
    }

    private static String script() throws IOException {
        try (InputStream text = Objects.requireNonNull(HostChecks.class.getResourceAsStream("check.sh"))) {
            return new String(text.readAllBytes(), UTF_8).replace("\r", "");
        }
    }
}
