package ropewalk.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import ropewalk.cluster.Progress.Stage;
import ropewalk.cost.CostModel;
import ropewalk.export.Export;
import ropewalk.export.Nodes;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.launch.shell.Connector;
import ropewalk.launch.shell.Prompter;
import ropewalk.launch.shell.Shell;
import ropewalk.runtime.Outcome.Ending;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;

/** Two hosts, each with a real sshd. */
class SshClusterTest {
    private Lab lab;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        lab = new Lab(folder);
    }

    @AfterEach
    void close() throws IOException {
        if (lab != null) {
            lab.close();
        }
    }

    private Profile profile(boolean shared, int linkTimeout, List<String> hosts, String... setup) {
        return new Profile(
                "pair",
                "",
                lab.scratch(shared),
                Trial.site(new Nodes.Hosts(hosts, shared), linkTimeout, setup),
                Map.of());
    }

    private Profile pair(boolean shared, String... setup) {
        return profile(shared, 120, List.of("alpha", "beta"), setup);
    }

    @ParameterizedTest
    @CsvSource({"JAVA, false", "C, true"})
    void anExportRunsAcrossHostsByItself(Target target, boolean shared) throws IOException {
        Path export = lab.folder.resolve("export");
        Export.of(target, Trial.site(Nodes.HERE, 120)).project(Trial.JACOBI).writeTo(export, false);
        Path there = Path.of(lab.scratch(shared));
        lab.alpha.script("mkdir -p \"$2\" && cp -r \"$1\"/. \"$2\"", export, there);
        String sharing = "ROPEWALK_SHARED=" + (shared ? "yes" : "no");

        Trial.assertRight(Finished.run(
                        lab.alpha.command(
                                "ROPEWALK_HOSTS=alpha:1 beta:2", sharing, there.resolve("run.sh"), 3, "--exact"),
                        Trial.INPUT)
                .result());

        assertThat(lab.beta.script("ls \"$1\"", there)).contains("build");
        assertThat(lab.beta.script("cat sshd.log")).contains("Accepted publickey for root from 10.77.0.2");
        lab.assertTidy();
    }

    @ParameterizedTest
    @CsvSource({"JAVA, true", "C, false"})
    void aRunStagesBuildsAndFetches(Target target, boolean shared) {
        Profile profile = pair(shared, "echo \"set up on $HOSTNAME\"");
        Trial trial = new Trial(lab.clusters(), profile, target, 3, Trial.INPUT, "--exact");

        trial.assertRightOn(3);
        assertThat(trial.progress)
                .extracting(Progress::stage)
                .containsSubsequence(Stage.CONNECTING, Stage.STAGING, Stage.BUILDING, Stage.RUNNING, Stage.FETCHING);
        assertThat(trial.progress).extracting(Progress::text).contains("set up on alpha", "set up on beta");
        assertThat(lab.alpha.script("grep -c 'Accepted.*10.77.0.1 ' sshd.log"))
                .as("logins")
                .isEqualTo("1\n");
        lab.assertTidy();
    }

    @ParameterizedTest
    @EnumSource(names = {"JAVA", "C"})
    void aKilledRankEndsTheRun(Target target) {
        Trial trial = new Trial(lab.clusters(), pair(true), target, 2, Trial.ENDLESS);
        lab.beta.script("kill -KILL $1", trial.awaitRanks(lab.beta, 1).get(0));

        assertThat(trial.failure()).contains(target == Target.C ? "killed by signal 9" : "rank 1 on beta");
        lab.assertTidy();
    }

    @ParameterizedTest
    @EnumSource(names = {"JAVA", "C"})
    void stopReallyStops(Target target) {
        Trial trial = new Trial(lab.clusters(), pair(true), target, 2, Trial.ENDLESS);
        trial.awaitRanks(lab.beta, 1);
        trial.run.stop();

        assertThat(trial.failure()).isEqualTo("error: the run was stopped");
        lab.assertTidy();
    }

    /** Alpha is cut off from the desk and from beta at once, and each of the three has to notice by itself. */
    @ParameterizedTest
    @EnumSource(names = {"JAVA", "C"})
    void aLostLinkLeavesNoOrphans(Target target) {
        Trial trial = new Trial(lab.clusters(), profile(true, 8, List.of("alpha", "beta")), target, 2, Trial.ENDLESS);
        trial.awaitRanks(lab.beta, 1);
        lab.desk.script("ip link set alpha nomaster");

        assertThat(trial.failure()).startsWith("error: the link to alpha was lost");
        for (Host host : lab.hosts()) {
            // An sshd waits for its client as long as its own settings say.
            Lab.eventually(() -> assertThat(host.processes()).allMatch(process -> process.contains("sshd: root")));
        }
        assertThat(Path.of(lab.scratch(true))).isEmptyDirectory();
    }

    @Test
    void aDeadParentLeavesNoOrphans() throws IOException {
        lab.clusters().profiles().save(pair(false));
        Path input = Files.writeString(lab.folder.resolve("endless.in"), Trial.ENDLESS);
        Process ropewalk = new ProcessBuilder(
                        lab.ropewalk("run", Trial.SOURCE, "--input", input, "--cluster", "pair", "--np", 2))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        Lab.eventually(() -> assertThat(lab.beta.ranks()).hasSize(1));
        ropewalk.children().forEach(ProcessHandle::destroyForcibly);

        Lab.eventually(() -> assertThat(lab.alpha.processes()).isEmpty());
        lab.assertTidy();
    }

    @Test
    void anUnreachableHostIsNamed() {
        Trial first =
                new Trial(lab.clusters(), profile(true, 120, List.of("gamma", "beta")), Target.JAVA, 2, Trial.INPUT);
        Trial second =
                new Trial(lab.clusters(), profile(true, 120, List.of("alpha", "gamma")), Target.JAVA, 2, Trial.INPUT);

        assertThat(first.failure()).startsWith("error: cannot reach gamma: ").contains("No route to host");
        assertThat(second.failure())
                .startsWith("error: cannot reach gamma from alpha")
                .contains("No route to host");
        lab.assertTidy();
    }

    @Test
    void npyFilesTravelBothWays() throws IOException {
        Path first = lab.folder.resolve("it's first.npy");
        Path here = lab.folder.resolve("here.npy");
        Path there = lab.folder.resolve("there.npy");
        Finished.run(lab.ropewalk("run", Trial.SOURCE, "--npy-out", "2=" + first), Trial.INPUT)
                .result();
        String start = "start=" + first + "@0,0";
        String steps = Finished.run(
                        lab.ropewalk("run", Trial.SOURCE, "--npy", start, "--npy-out", "2=" + here), "6 1e-5")
                .result();
        Trial trial = new Trial(
                lab.clusters(), pair(true), Target.JAVA, 2, "6 1e-5", "--npy", start, "--npy-out", "2=" + there);

        assertThat(trial.report().message()).isEmpty();
        assertThat(trial.output()).isEqualTo(steps);
        assertThat(there).hasSameBinaryContentAs(here);
        assertThat(new Trial(lab.clusters(), pair(false), Target.JAVA, 2, "6 1e-5", "--npy", start).failure())
                .contains("need a shared file system");
        lab.assertTidy();
    }

    @Test
    void mpichRunsAcrossHostsToo() {
        OutsideProgram.require("MPICH", Finished.canRun("mpicc.mpich", "mpirun.mpich"));
        Site site = new Site(
                new Nodes.Hosts(List.of("alpha", "beta"), true),
                "mpirun.mpich",
                "mpicc.mpich",
                "-O0",
                "",
                // The two hosts have one kernel, so MPICH would look for shared memory.
                List.of("export UCX_TLS=tcp,self"),
                120);
        Profile profile = new Profile("pair", "", lab.scratch(true), site, Map.of());

        new Trial(lab.clusters(), profile, Target.C, 2, Trial.INPUT, "--exact").assertRightOn(2);
        assertThat(lab.beta.script("cat sshd.log")).contains("from 10.77.0.2");
        lab.assertTidy();

        lab.beta.script("mount --bind /bin/false \"$(command -v hydra_pmi_proxy)\"");
        assertThat(new Trial(lab.clusters(), profile, Target.C, 2, Trial.INPUT).failure())
                .contains("helper on beta failed");
        lab.assertTidy();
    }

    @Test
    void badInputIsToldAsItIsHere() {
        Trial trial = new Trial(lab.clusters(), pair(true), Target.JAVA, 2, "6 oops");

        assertThat(trial.failure()).startsWith("input:1:3: error: argument 2").hasLineCount(1);
        assertThat(trial.report().ending()).isEqualTo(Ending.BAD_INPUT);
        lab.assertTidy();
    }

    @Test
    void sshsQuestionsReachTheCaller() throws IOException {
        String passphrase = "it's \"secret\" $x";
        lab.desk.script("rm .ssh/known_hosts; ssh-keygen -q -p -N \"$1\" -f .ssh/id_ed25519", passphrase);
        List<Prompter.Kind> asked = new CopyOnWriteArrayList<>();
        Connector refusing = new Connector(lab.desk.prefix(), (kind, prompt) -> Optional.empty());
        Connector answering = new Connector(lab.desk.prefix(), (kind, prompt) -> {
            asked.add(kind);
            return Optional.of(prompt.contains("passphrase") ? passphrase : "yes");
        });

        assertThatThrownBy(() -> refusing.open("alpha", 120)).hasMessageContaining("Host key verification failed");
        try (Shell shell = answering.open("alpha", 120)) {
            assertThat(shell.demand("ask", "hostname")).isEqualTo("alpha\n");
        }
        assertThat(asked).containsExactly(Prompter.Kind.CONFIRMATION, Prompter.Kind.SECRET);

        lab.desk.script("echo \"alpha $(cat host_key.pub)\" >.ssh/known_hosts");
        assertThatThrownBy(() -> answering.open("alpha", 120)).hasMessageContaining("HOST IDENTIFICATION HAS CHANGED");
    }

    @Test
    void stopEndsAnOpenPrompt() throws InterruptedException {
        lab.desk.script("rm .ssh/known_hosts");
        CountDownLatch asked = new CountDownLatch(1);
        CountDownLatch withdrawn = new CountDownLatch(1);
        Connector waiting = new Connector(lab.desk.prefix(), (kind, prompt) -> {
            asked.countDown();
            try {
                withdrawn.await();
                return Optional.empty();
            } finally {
                withdrawn.countDown();
            }
        });
        Trial trial = new Trial(lab.clusters(waiting), pair(true), Target.JAVA, 2, Trial.INPUT);
        assertThat(asked.await(Lab.PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        trial.run.stop();

        assertThat(trial.failure()).isEqualTo("error: the run was stopped");
        assertThat(withdrawn.await(Lab.PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        lab.assertTidy();
    }

    @Test
    void theDoctorMeasuresACluster() throws IOException {
        lab.clusters().profiles().save(pair(true));

        assertThat(Finished.run(lab.ropewalk("doctor", "--cluster", "pair"), "").result())
                .contains("ok       beta: MPJ Express", "a trial run in Java (latency ", "a trial run in C (latency ")
                .doesNotContain("MISSING");
        assertThat(lab.clusters().profiles().load("pair").measured())
                .containsOnlyKeys(Target.JAVA, Target.C)
                .allSatisfy((target, costs) -> {
                    assertThat(costs.latency()).isGreaterThan(costs.perByte());
                    assertThat(costs).isNotEqualTo(CostModel.DEFAULT);
                });
        lab.assertTidy();
    }

    @Test
    void theDoctorSaysWhatIsMissingWhere() throws IOException {
        Site site = Trial.site(
                new Nodes.Hosts(List.of("alpha", "beta", "gamma"), true),
                120,
                "[ $HOSTNAME = alpha ] || export MPJ_HOME=/nowhere");
        List<Finding> findings = new ArrayList<>();

        assertThat(lab.clusters()
                        .doctor()
                        .test(new Profile("three", "", lab.scratch(false), site, Map.of()), findings::add, step -> {}))
                .isEmpty();
        assertThat(findings.stream()
                        .filter(finding -> !finding.met())
                        .map(finding -> finding.host() + " " + finding.need()))
                .containsExactly("beta SHARING", "beta MPJ", "gamma HOP");
        lab.assertTidy();
    }
}
