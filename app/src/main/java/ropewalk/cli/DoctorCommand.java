package ropewalk.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import ropewalk.cluster.Clusters;
import ropewalk.cluster.Finding;
import ropewalk.cluster.Need;
import ropewalk.cluster.Profile;
import ropewalk.cost.CostModel;
import ropewalk.export.Target;

@Command(
        name = "doctor",
        description = "Say what is installed, what is missing, and how to get it.",
        footer = {"  ropewalk doctor", "  ropewalk doctor --cluster hpc"})
final class DoctorCommand implements Runnable {
    private final Terminal terminal;
    private final Clusters clusters;

    @Option(
            names = "--cluster",
            paramLabel = "NAME",
            description = "Check each host of this cluster, measure it, and save the costs in its profile.")
    private @Nullable String cluster;

    DoctorCommand(Terminal terminal, Clusters clusters) {
        this.terminal = terminal;
        this.clusters = clusters;
    }

    @Override
    public void run() {
        try {
            if (cluster == null) {
                checkThisComputer();
            } else {
                test(UserFiles.profile(clusters, cluster));
            }
        } catch (IOException e) {
            throw Failure.fault(String.valueOf(e.getMessage()));
        }
    }

    private void checkThisComputer() throws IOException {
        List<Finding> findings = clusters.doctor().checkThisComputer();
        findings.forEach(finding -> terminal.result(finding.render()));
        List<String> names = clusters.profiles().names();
        if (!names.isEmpty()) {
            terminal.result("Clusters, to check with --cluster: " + String.join(", ", names));
        }
        if (findings.stream().anyMatch(finding -> finding.need() == Need.JDK && !finding.met())) {
            throw Failure.fault("Java programs cannot be compiled here");
        }
    }

    private void test(Profile profile) throws IOException {
        Map<Target, CostModel> measured =
                clusters.doctor().test(profile, finding -> terminal.result(finding.render()), terminal::tell);
        if (measured.isEmpty()) {
            throw Failure.fault("nothing can run on " + profile.name() + " yet");
        }
        clusters.profiles().record(profile.name(), measured);
        terminal.result("The measurements are saved, and runs on " + profile.name() + " are planned with them.");
    }
}
