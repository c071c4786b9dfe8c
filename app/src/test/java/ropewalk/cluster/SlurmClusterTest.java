package ropewalk.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import ropewalk.export.Export;
import ropewalk.export.Nodes;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.launch.shell.Connector;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;

/** A real Slurm of one node, alpha. The set-up line is what tells Slurm's commands where it is. */
class SlurmClusterTest {
    static final String START = """
            mkdir -p /run/slurm/{state,spool}
            cd /run/slurm
            head -c 128 /dev/urandom >munge.key
            chmod 600 munge.key
            munged --force --key-file=$PWD/munge.key --socket=$PWD/munge.socket --pid-file=$PWD/munge.pid \\
                --log-file=$PWD/munge.log --seed-file=$PWD/munge.seed
            echo CgroupPlugin=cgroup/v1 >cgroup.conf
            cat >slurm.conf <<END
            ClusterName=lab
            SlurmctldHost=alpha
            AuthInfo=socket=$PWD/munge.socket
            StateSaveLocation=$PWD/state
            SlurmdSpoolDir=$PWD/spool
            SlurmctldPidFile=$PWD/slurmctld.pid
            SlurmdPidFile=$PWD/slurmd.pid
            SlurmctldLogFile=$PWD/slurmctld.log
            SlurmdLogFile=$PWD/slurmd.log
            ProctrackType=proctrack/linuxproc
            TaskPlugin=task/none
            SlurmdParameters=config_overrides
            SchedulerParameters=batch_sched_delay=0,sched_interval=1
            MessageTimeout=60
            MailProg=/bin/true
            NodeName=alpha CPUs=4 RealMemory=16000
            PartitionName=main Nodes=alpha Default=YES
            PartitionName=short Nodes=alpha
            END
            export SLURM_CONF=$PWD/slurm.conf
            slurmctld
            slurmd
            """;
    static final String CONFIGURATION = "export SLURM_CONF=/run/slurm/slurm.conf";

    private Lab lab;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        OutsideProgram.require("Slurm", Finished.canRun("slurmctld", "slurmd", "sbatch", "munged"));
        lab = new Lab(folder);
        lab.alpha.script(START);
        Lab.eventually(() -> assertThat(slurm("sinfo -h -o %T")).isEqualTo("idle\n"));
    }

    @AfterEach
    void close() throws IOException {
        if (lab != null) {
            lab.close();
        }
    }

    private String slurm(String command, Object... arguments) {
        return lab.alpha.script(CONFIGURATION + "; " + command, arguments);
    }

    private Profile profile(String login, String launcher, int linkTimeout, String... directives) {
        Nodes nodes = new Nodes.Slurm(1, 4, "8G", "short", "physics", "0:20:00", List.of(directives));
        Site site = new Site(
                nodes, launcher, "mpicc", "-O0", "-XX:TieredStopAtLevel=1", List.of(CONFIGURATION), linkTimeout);
        return new Profile("hpc", login, lab.scratch(true), site, Map.of());
    }

    private Profile remote(String... directives) {
        return profile("root@alpha", "mpirun", 120, directives);
    }

    private void assertTidy() throws IOException {
        Lab.eventually(() -> assertThat(slurm("squeue -h")).isEmpty());
        lab.assertTidy();
        assertThat(lab.clusters().jobs().list()).isEmpty();
    }

    @Test
    void javaRunsThroughALoginNodeWithAllThatTheProfileAsks() throws IOException {
        Trial trial = new Trial(
                lab.clusters(), remote("#SBATCH --comment=\"two words\""), Target.JAVA, 3, Trial.INPUT, "--exact");

        trial.assertRightOn(3);
        assertThat(slurm("scontrol show job 1"))
                .contains("Partition=short", "Account=physics", "TimeLimit=00:20:00", "MinMemoryNode=8G")
                .contains("NumNodes=1 ", "NumTasks=3 ", "Comment=two words");
        assertTidy();
    }

    @Test
    void cRunsFromTheLoginNodeItself() throws IOException {
        Clusters onAlpha = lab.clusters(new Connector(lab.alpha.prefix(), null));
        new Trial(onAlpha, profile("", "srun --mpi=pmix", 120), Target.C, 3, Trial.INPUT, "--exact").assertRightOn(3);
        assertTidy();
    }

    @ParameterizedTest
    @EnumSource(names = {"JAVA", "C"})
    void anExportsBatchScriptRuns(Target target) throws IOException {
        Path export = Path.of(lab.scratch(true));
        Export.of(target, remote().site()).project(Trial.JACOBI).writeTo(export, false);
        Files.writeString(export.resolve("the input"), Trial.INPUT);
        slurm("cd \"$1\"; sbatch job.sbatch --input 'the input' --output \"it's out\" --exact", export);

        Lab.eventually(() -> assertThat(export.resolve("slurm-1.status")).isNotEmptyFile());
        assertThat(export.resolve("slurm-1.status"))
                .as(Files.readString(export.resolve("slurm-1.out")))
                .hasContent("0");
        Trial.assertRight(Files.readString(export.resolve("it's out")));
    }

    @Test
    void ranksThatDoNotFormOneWorldAreCaught() throws IOException {
        OutsideProgram.require("MPICH", Finished.canRun("mpirun.mpich"));
        Trial trial = new Trial(
                lab.clusters(), profile("alpha", "mpirun.mpich -launcher fork", 120), Target.C, 2, Trial.INPUT);

        assertThat(trial.failure()).containsPattern("^error: .*(world|ranks)");
        assertTidy();
    }

    @Test
    void aKilledRankEndsTheJob() throws IOException {
        Trial trial = new Trial(lab.clusters(), remote(), Target.JAVA, 2, Trial.ENDLESS);
        lab.alpha.script("kill -KILL $1", trial.awaitRanks(lab.alpha, 2).get(1));

        assertThat(trial.failure()).containsPattern("^error: .*rank . on alpha");
        assertTidy();
    }

    @Test
    void aJobThatSomebodyCancelsEndsTheRun() throws IOException {
        Trial trial = new Trial(lab.clusters(), remote(), Target.JAVA, 2, Trial.ENDLESS);
        trial.awaitRanks(lab.alpha, 2);
        slurm("scancel 1");

        assertThat(trial.failure()).startsWith("error: Slurm ended job hpc-1").contains("CANCELLED");
        assertTidy();
    }

    @Test
    void stopCancelsAQueuedJob() throws IOException {
        Trial trial = new Trial(lab.clusters(), remote("--hold"), Target.JAVA, 2, Trial.INPUT);
        trial.awaitProgress("job hpc-1 is PENDING (JobHeld");
        trial.run.stop();

        assertThat(trial.failure()).isEqualTo("error: the run was stopped");
        assertThat(slurm("squeue -h -t all -o %T")).isEqualTo("CANCELLED\n");
        assertTidy();
    }

    @Test
    void aQueuedJobIsLeftAndPickedUpLater() throws IOException {
        lab.clusters().profiles().save(remote("--hold"));
        Finished detached =
                Finished.run(lab.ropewalk("run", Trial.SOURCE, "--cluster", "hpc", "--detach"), Trial.INPUT);
        assertThat(detached.result()).isEqualTo("hpc-1\n");
        assertThat(Finished.run(lab.ropewalk("jobs"), "").result())
                .startsWith("hpc-1\t")
                .contains("jacobi.sis\tPENDING");
        assertThat(slurm("scontrol show job 1; scontrol release 1"))
                .as("all the profile's ranks")
                .contains("NumTasks=4 ");

        assertThat(Finished.run(lab.ropewalk("jobs", "--fetch", "hpc-1"), "").result())
                .isEqualTo(Finished.run(lab.ropewalk("run", Trial.SOURCE), Trial.INPUT)
                        .result());
        assertTidy();
    }

    @Test
    void aJobOutlivesALostLinkUntilItIsStopped() throws IOException {
        Trial trial = new Trial(lab.clusters(), profile("alpha", "mpirun", 8, "--hold"), Target.JAVA, 2, Trial.INPUT);
        trial.awaitProgress("PENDING");
        lab.desk.script("ip link set alpha nomaster");

        assertThat(trial.failure()).contains("the link to alpha was lost", "ropewalk jobs --fetch hpc-1");
        Lab.eventually(() -> assertThat(lab.alpha.processes()).noneMatch(process -> process.contains("bash")));
        lab.desk.script("ip link set alpha master switch");
        Jobs jobs = lab.clusters().jobs();
        QueuedJob job = trial.onCluster.job().orElseThrow();
        assertThat(jobs.states(jobs.list()).get(job)).startsWith("PENDING");

        jobs.stop(job);
        assertThat(slurm("squeue -h -t all -o %T")).isEqualTo("CANCELLED\n");
        assertThat(jobs.list()).isEmpty();
        assertThat(Path.of(job.folder())).doesNotExist();
    }

    @Test
    void theDoctorMeasuresThroughTheQueue() throws IOException {
        List<Finding> findings = new ArrayList<>();

        assertThat(lab.clusters().doctor().test(remote(), findings::add, step -> {}))
                .containsOnlyKeys(Target.JAVA, Target.C);
        assertThat(findings).allMatch(Finding::met).extracting(Finding::need).contains(Need.SLURM);
        assertTidy();
    }

    @Test
    void slurmsRefusalIsPassedOn() throws IOException {
        Trial trial = new Trial(lab.clusters(), remote("--partition=none"), Target.JAVA, 2, Trial.INPUT);

        assertThat(trial.failure())
                .startsWith("error: cannot submit the job on root@alpha")
                .contains("nvalid partition");
        assertTidy();
    }
}
