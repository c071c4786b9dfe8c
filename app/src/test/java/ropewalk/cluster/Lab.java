package ropewalk.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import ropewalk.launch.EngineKind;
import ropewalk.launch.shell.Connector;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;

/**
 * A user's desk and two hosts, alpha and beta, on a network of their own. Each has its own home, keys and known hosts,
 * and the two have an sshd each. No host has the address of gamma.
 */
final class Lab implements AutoCloseable {
    /** A folder's name as awkward as a shell can find one. */
    static final String AWKWARD = "it's a \"run\" $HOME `x` (1); & *";

    static final Duration PATIENCE = Duration.ofMinutes(4);

    private static final String SET_UP = """
            hostname "$1"
            mkdir -p etc .ssh "$2/own"
            printf '127.0.0.1 localhost\\n10.77.0.1 desk\\n10.77.0.2 alpha\\n10.77.0.3 beta\\n10.77.0.4 gamma\\n' >etc/hosts
            printf 'root:x:0:0::%s:/bin/bash\\nsshd:x:101:65534::/run/sshd:/bin/false\\n' "$HOME" >etc/passwd
            echo 'root:*:19000::::::' >etc/shadow
            printf '%s: files\\n' passwd group shadow hosts >etc/nsswitch.conf
            for file in etc/*; do mount --bind "$file" "/$file"; done
            for folder in /run /dev/shm "$2/own"; do mount -t tmpfs -o mode=755 none "$folder"; done
            mkdir /run/sshd /run/tmp
            ip link set lo up
            ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519
            ssh-keygen -q -t ed25519 -N '' -f host_key
            cat .ssh/id_ed25519.pub >>"$2/authorized_keys"
            echo "$1 $(cat host_key.pub)" >>"$2/known_hosts"
            """;
    private static final String SSHD = """
            ip address add "$1/24" dev eth0
            ip link set eth0 up
            /usr/sbin/sshd -f /dev/null -h "$HOME/host_key" -E "$HOME/sshd.log" -o PidFile=/run/sshd.pid -o StrictModes=no \\
                -o "AuthorizedKeysFile=$2/authorized_keys" -o PasswordAuthentication=no -o KbdInteractiveAuthentication=no \\
                -o "SetEnv=JAVA_HOME=$JAVA_HOME TMPDIR=$TMPDIR"
            until [ -s /run/sshd.pid ]; do sleep 0.1; done
            """;

    final Path folder;
    final Host desk;
    final Host alpha;
    final Host beta;

    Lab(Path folder) throws IOException {
        OutsideProgram.require(
                "OpenSSH, iproute2, procps and util-linux",
                Finished.canRun("ssh", "sshd", "ip", "ps", "unshare", "nsenter"));
        OutsideProgram.require("Open MPI", Finished.canRun("mpicc", "mpirun"));
        OutsideProgram.require("MPJ Express", EngineKind.MPJ.isInstalled());
        OutsideProgram.require(
                "root's power to make namespaces",
                Finished.run(List.of("unshare", "-n", "-m", "true"), "").status() == 0);
        this.folder = folder;
        desk = new Host("desk", folder);
        alpha = new Host("alpha", folder);
        beta = new Host("beta", folder);
        hosts().forEach(host -> host.script(SET_UP, host.name, folder));
        hosts().forEach(host -> host.script("cp \"$1/known_hosts\" .ssh", folder));
        desk.script("ip link add switch type bridge; ip address add 10.77.0.1/24 dev switch; ip link set switch up");
        plugIn(alpha, "10.77.0.2");
        plugIn(beta, "10.77.0.3");
    }

    private void plugIn(Host host, String address) {
        // Only this JVM's process namespace knows both hosts.
        List<String> cable = List.of(
                "nsenter",
                "-t",
                Long.toString(desk.init()),
                "-n",
                "env",
                "PATH=/usr/sbin:/usr/bin:/sbin:/bin",
                "ip",
                "link",
                "add",
                "name",
                host.name,
                "up",
                "master",
                "switch",
                "type",
                "veth",
                "peer",
                "name",
                "eth0",
                "netns",
                Long.toString(host.init()));
        Finished.run(cable, "").result();
        host.script(SSHD, address, folder);
    }

    List<Host> hosts() {
        return List.of(desk, alpha, beta);
    }

    /** A scratch folder that all hosts share, or one that each has for itself. */
    String scratch(boolean shared) {
        return folder.resolve(shared ? "shared" : "own").resolve(AWKWARD).toString();
    }

    Clusters clusters() {
        return clusters(new Connector(desk.prefix(), null));
    }

    Clusters clusters(Connector connector) {
        return new Clusters(desk.home.resolve(".ropewalk"), connector);
    }

    /** Ropewalk's command line, at the desk. */
    List<String> ropewalk(Object... arguments) {
        List<String> command = new ArrayList<>(desk.command(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=/run/tmp",
                "-cp",
                System.getProperty("java.class.path"),
                "ropewalk.app.Main"));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return command;
    }

    /** Waits until no host has a process or a folder of a run. */
    void assertTidy() {
        for (Host host : hosts()) {
            eventually(() -> assertThat(host.processes()).as(host.name).isEmpty());
            assertThat(host.script("find \"$1/own\" \"$1/shared\" -type d -name 'ropewalk-*' 2>/dev/null || :", folder))
                    .as(host.name)
                    .isEmpty();
        }
    }

    static void eventually(Runnable assertion) {
        for (long start = System.nanoTime(); ; LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200))) {
            try {
                assertion.run();
                return;
            } catch (AssertionError e) {
                if (System.nanoTime() - start > PATIENCE.toNanos()) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Host host : hosts()) {
            host.close();
        }
    }
}
