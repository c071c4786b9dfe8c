package ropewalk.cluster;

import static ropewalk.parsing.TomlText.entry;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ropewalk.cost.CostModel;
import ropewalk.export.Nodes;
import ropewalk.export.Site;
import ropewalk.export.Target;

/** A profile as TOML. */
final class ProfileFile {
    private static final List<Target> MEASURED = List.of(Target.JAVA, Target.C);

    private ProfileFile() {}

    static Profile read(String name, Toml file) {
        Site usual = Site.HERE;
        Site site = new Site(
                nodes(file),
                file.text("launcher", usual.launcher()),
                file.text("compiler", usual.compiler()),
                file.text("c-flags", usual.cFlags()),
                file.text("java-flags", usual.javaFlags()),
                file.texts("setup"),
                file.whole("link-timeout", usual.linkTimeout()));
        return new Profile(
                name,
                file.text("login", ""),
                file.text("scratch", Profile.USUAL_SCRATCH),
                site,
                file.table("measured", ProfileFile::measured).orElse(Map.of()));
    }

    private static Nodes nodes(Toml file) {
        return switch (file.text("kind", "")) {
            case "ssh" -> new Nodes.Hosts(file.texts("hosts"), file.flag("shared", false));
            case "slurm" ->
                new Nodes.Slurm(
                        file.whole("nodes", 0),
                        file.whole("tasks-per-node", 0),
                        file.text("memory", ""),
                        file.text("partition", ""),
                        file.text("account", ""),
                        file.text("time", ""),
                        file.texts("sbatch"));
            default -> throw new IllegalArgumentException("kind must be \"ssh\" or \"slurm\"");
        };
    }

    private static Map<Target, CostModel> measured(Toml table) {
        Map<Target, CostModel> models = new EnumMap<>(Target.class);
        for (Target target : MEASURED) {
            table.table(keyOf(target), ProfileFile::costs).ifPresent(model -> models.put(target, model));
        }
        return models;
    }

    private static CostModel costs(Toml table) {
        CostModel usual = CostModel.DEFAULT;
        return new CostModel(
                table.positive("latency", usual.latency()),
                table.positive("per-byte", usual.perByte()),
                table.positive("per-operation", usual.perOperation()),
                table.positive("per-row", usual.perRow()));
    }

    static String write(Profile profile) {
        Site site = profile.site();
        StringBuilder out = new StringBuilder(Toml.header())
                .append(entry("kind", site.nodes() instanceof Nodes.Slurm ? "slurm" : "ssh"))
                .append(entry("login", profile.login()));
        if (site.nodes() instanceof Nodes.Hosts hosts) {
            out.append(entry("hosts", hosts.entries())).append(entry("shared", hosts.shared()));
        } else if (site.nodes() instanceof Nodes.Slurm slurm) {
            out.append(entry("nodes", slurm.nodes()))
                    .append(entry("tasks-per-node", slurm.tasksPerNode()))
                    .append(entry("memory", slurm.memory()))
                    .append(entry("partition", slurm.partition()))
                    .append(entry("account", slurm.account()))
                    .append(entry("time", slurm.time()))
                    .append(entry("sbatch", slurm.directives()));
        }
        return out.append(entry("scratch", profile.scratch()))
                .append(entry("launcher", site.launcher()))
                .append(entry("compiler", site.compiler()))
                .append(entry("c-flags", site.cFlags()))
                .append(entry("java-flags", site.javaFlags()))
                .append(entry("setup", site.setup()))
                .append(entry("link-timeout", site.linkTimeout()))
                .append(measurements(profile))
                .toString();
    }

    private static String measurements(Profile profile) {
        StringBuilder out = new StringBuilder();
        for (Target target : MEASURED) {
            CostModel model = profile.measured().get(target);
            if (model != null) {
                out.append("\n[measured." + keyOf(target) + "] # in seconds\n")
                        .append(entry("latency", model.latency()))
                        .append(entry("per-byte", model.perByte()))
                        .append(entry("per-operation", model.perOperation()))
                        .append(entry("per-row", model.perRow()));
            }
        }
        return out.toString();
    }

    private static String keyOf(Target target) {
        return target.name().toLowerCase(Locale.ROOT);
    }
}
