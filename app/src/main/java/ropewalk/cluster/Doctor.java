package ropewalk.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import ropewalk.cost.CostModel;
import ropewalk.export.NativeProject.Compiler;
import ropewalk.export.Nodes;
import ropewalk.export.Probe;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.launch.EngineKind;
import ropewalk.launch.ExportedRun;
import ropewalk.launch.NativeBuild;
import ropewalk.launch.RunReport;
import ropewalk.launch.shell.Shell;
import ropewalk.launch.shell.Workspace;
import ropewalk.runtime.FibreWriter.Digits;

/** Says what is installed and what is missing, and measures a cluster. */
public final class Doctor {
    private static final String HERE = "this computer";

    private final Clusters clusters;

    Doctor(Clusters clusters) {
        this.clusters = clusters;
    }

    /** This runs nothing but the C compiler. */
    public List<Finding> checkThisComputer() {
        return List.of(
                new Finding(
                        HERE, Need.JDK, ToolProvider.getSystemJavaCompiler() != null, System.getProperty("java.home")),
                new Finding(HERE, Need.MPJ, EngineKind.MPJ.isInstalled(), ""),
                openMp(),
                onPath(Need.FORTRAN, commandIn(Compiler.FORTRAN.variable, Compiler.FORTRAN.command)),
                onPath(Need.COMPILER, commandIn("MPICC", Site.HERE.compiler())),
                onPath(Need.LAUNCHER, commandIn("MPIRUN", Site.HERE.launcher())),
                onPath(Need.SSH, "ssh"));
    }

    private static Finding openMp() {
        Finding compiler = onPath(Need.OPENMP, commandIn(Compiler.C.variable, Compiler.C.command));
        return compiler.met() && !NativeBuild.hasOpenMp()
                ? new Finding(HERE, Need.OPENMP, false, compiler.detail() + " cannot build with -fopenmp")
                : compiler;
    }

    private static String commandIn(String variable, String usual) {
        String given = System.getenv(variable);
        return given == null || given.isBlank() ? usual : given.strip().replaceFirst("\\s.*", "");
    }

    private static Finding onPath(Need need, String command) {
        Optional<File> found = Pattern.compile(File.pathSeparator)
                .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
                .map(folder -> new File(command).isAbsolute() ? new File(command) : new File(folder, command))
                .flatMap(file -> Stream.of(file, new File(file + NativeBuild.EXECUTABLE_SUFFIX)))
                .filter(file -> file.isFile() && file.canExecute())
                .findFirst();
        return new Finding(
                HERE, need, found.isPresent(), found.map(File::toString).orElse(command));
    }

    /**
     * Checks each host of a profile, which need not be saved, and makes a trial run in each language that has what it
     * needs. Under Slurm those wait in the queue. An interrupt stops it all.
     *
     * @return the costs that the trial runs measured, for {@link Profiles#record} or {@link Profile#with}
     */
    public Map<Target, CostModel> test(Profile profile, Consumer<Finding> findings, Consumer<Progress> listener)
            throws InterruptedIOException {
        Map<Target, CostModel> measured = new EnumMap<>(Target.class);
        String host = profile.destination().isEmpty() ? HERE : profile.destination();
        Need sought = Need.LOGIN;
        try (Shell shell = clusters.connect(profile, listener)) {
            findings.accept(new Finding(host, Need.LOGIN, true, ""));
            sought = Need.SCRATCH;
            Profile spread = spread(profile);
            Workspace workspace = Workspace.create(shell, profile.scratch(), line -> {});
            workspace.stage(Probe.of(Target.C, spread.site(), 2));
            findings.accept(new Finding(host, Need.SCRATCH, true, profile.scratch()));
            Set<Need> unmet = EnumSet.noneOf(Need.class);
            new HostChecks(workspace, profile.site(), findings.andThen(finding -> {
                        if (!finding.met()) {
                            unmet.add(finding.need());
                        }
                    }))
                    .checkAll();
            workspace.finish();
            for (Target target : List.of(Target.JAVA, Target.C)) {
                if (unmet.stream().noneMatch(need -> need.isFor(target))) {
                    measure(shell, spread, target, findings, listener).ifPresent(costs -> measured.put(target, costs));
                }
            }
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            findings.accept(new Finding(
                    host, e instanceof Shell.Lost ? Need.LOGIN : sought, false, String.valueOf(e.getMessage())));
        }
        return measured;
    }

    private Optional<CostModel> measure(
            Shell shell, Profile profile, Target target, Consumer<Finding> findings, Consumer<Progress> listener)
            throws IOException {
        int ranks = profile.site().nodes() instanceof Nodes.Hosts hosts
                ? Math.max(2, hosts.entries().size())
                : 2;
        Submission probe = new Submission("trial run", Probe.of(target, profile.site(), ranks), ranks, List.of());
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ClusterRun run = clusters.prepare(profile, probe, listener);
        RunReport report = ExportedRun.withInput(
                InputStream.nullInputStream(), input -> run.perform(shell, input, "input", Digits.SEVEN, output));
        if (run.job().isPresent()) {
            // Nobody will pick up a trial run.
            clusters.jobs().forget(run.job().get());
        }
        // This also passes on an interrupt or a lost link, which the report has swallowed.
        shell.demand("end the trial run", "keep=; finish");
        Optional<CostModel> costs =
                report.succeeded() ? Optional.of(Probe.read(output.toString(UTF_8))) : Optional.empty();
        findings.accept(new Finding(
                profile.name(),
                target == Target.C ? Need.C_RUN : Need.JAVA_RUN,
                report.succeeded(),
                costs.map(Doctor::describe).orElse(report.message())));
        return costs;
    }

    private static String describe(CostModel costs) {
        return String.format(
                Locale.ROOT,
                "latency %.1f µs, bandwidth %.0f MB/s, %.1f billion operations a second",
                costs.latency() * 1e6,
                1e-6 / costs.perByte(),
                1e-9 / costs.perOperation());
    }

    /** The profile with a rank on each host, or on two of Slurm's nodes, so that messages cross the network. */
    private static Profile spread(Profile profile) {
        Site site = profile.site();
        Nodes nodes = site.nodes();
        if (nodes instanceof Nodes.Hosts hosts) {
            nodes = new Nodes.Hosts(hosts.names(), hosts.shared());
        } else if (nodes instanceof Nodes.Slurm slurm) {
            int count = Math.min(2, slurm.nodes());
            nodes = new Nodes.Slurm(
                    count,
                    count == 0 ? 0 : 2 / count,
                    slurm.memory(),
                    slurm.partition(),
                    slurm.account(),
                    "5",
                    slurm.directives());
        }
        return new Profile(
                profile.name(),
                profile.login(),
                profile.scratch(),
                new Site(
                        nodes,
                        site.launcher(),
                        site.compiler(),
                        site.cFlags(),
                        site.javaFlags(),
                        site.setup(),
                        site.linkTimeout()),
                Map.of());
    }
}
