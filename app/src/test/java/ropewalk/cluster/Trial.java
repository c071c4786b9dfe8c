package ropewalk.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.cost.RunRecord;
import ropewalk.export.Bundle;
import ropewalk.export.Export;
import ropewalk.export.Nodes;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.launch.Run;
import ropewalk.launch.RunReport;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.Outcome;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.verify.Reference;
import ropewalk.verify.Verdict;
import ropewalk.verify.Verifier;

/** Jacobi relaxation, started on a cluster. */
final class Trial {
    static final Path SOURCE = Repository.path("sample-programs/thesis/jacobi.sis");
    static final String INPUT = Repository.read(Repository.sibling(SOURCE, ".in"));
    /** No change is ever as small as this tolerance. */
    static final String ENDLESS = INPUT.replace("0.001", "-1.0");

    static final Compilation JACOBI =
            new Compilation(List.of(new Source("jacobi.sis", Repository.read(SOURCE))), Settings.DEFAULT);

    final ClusterRun onCluster;
    final Run run;
    final List<Progress> progress = new CopyOnWriteArrayList<>();
    private final List<String> output = new CopyOnWriteArrayList<>();

    Trial(Clusters clusters, Profile profile, Target target, int ranks, String input, String... options) {
        Bundle project = Export.of(target, profile.site()).runnable(JACOBI.with(Settings.DEFAULT.withRanks(ranks)));
        onCluster = clusters.prepare(
                profile, new Submission("jacobi.sis", project, ranks, List.of(options)), progress::add);
        run = onCluster.start(input, output::add);
    }

    /** Unoptimised C builds several times faster. */
    static Site site(Nodes nodes, int linkTimeout, String... setup) {
        return new Site(nodes, "mpirun", "mpicc", "-O0", "-XX:TieredStopAtLevel=1", List.of(setup), linkTimeout);
    }

    /** Holds printed results against the interpreter's. */
    static void assertRight(String output) {
        String entry = JACOBI.entry().name();
        List<FibreType> types = Reference.signature(JACOBI.module(), entry).results();
        Outcome exact = Outcome.read(new ByteArrayInputStream(output.getBytes(UTF_8)), types, "");
        Verdict verdict = Verifier.of(JACOBI.module(), entry, INPUT).judge(exact, false);
        assertThat(verdict.agrees()).as(verdict.message()).isTrue();
    }

    RunReport report() {
        return run.report()
                .orTimeout(Lab.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    String output() {
        return String.join("", output);
    }

    /** The results of a run that was given {@code --exact}, on all of its ranks. */
    void assertRightOn(int ranks) {
        assertThat(report().message()).as("%s", progress).isEmpty();
        assertRight(output());
        assertThat(RunRecord.parse(report().measurements()).ranks())
                .hasSize(ranks)
                .allMatch(rank -> rank.iterations() > 0);
    }

    String failure() {
        assertThat(report().succeeded()).isFalse();
        assertThat(output()).isEmpty();
        assertThat(report().message()).doesNotContain("internal error");
        return report().message();
    }

    void awaitProgress(String text) {
        await(() -> assertThat(progress).anyMatch(step -> step.text().contains(text)));
    }

    /** Waits until a host has some ranks, and they have connections to the others. */
    List<String> awaitRanks(Host host, int count) {
        await(() -> assertThat(host.ranks()).hasSize(count));
        for (String rank : host.ranks()) {
            await(() -> assertThat(host.script("ss -Htnp state established | grep -c \"pid=$1,\" || :", rank)
                            .strip())
                    .isNotIn("0", "1"));
        }
        return host.ranks();
    }

    private void await(Runnable assertion) {
        Lab.eventually(() -> {
            if (run.report().isDone()) {
                throw new IllegalStateException("the run has ended: " + report().message() + progress);
            }
            assertion.run();
        });
    }
}
