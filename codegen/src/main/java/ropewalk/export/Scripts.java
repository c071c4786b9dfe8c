package ropewalk.export;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/** The shell scripts that build and run a project on a site. Every value reaches them through settings.sh. */
final class Scripts {
    private final Site site;
    private final StringBuilder settings = new StringBuilder("# What run.sh builds, and where and how it runs it.\n");

    Scripts(Site site) {
        this.site = site;
        Nodes.Hosts hosts = site.nodes() instanceof Nodes.Hosts listed ? listed : Nodes.HERE;
        set("hosts", hosts.entries());
        set("shared", hosts.shared() ? "yes" : "no");
        set("link_timeout", Integer.toString(site.linkTimeout()));
        set("launcher", Words.split(site.launcher()));
    }

    Scripts set(String name, String value) {
        settings.append(name).append('=').append(Words.quote(value)).append('\n');
        return this;
    }

    Scripts set(String name, Collection<String> values) {
        String line = Words.join(values);
        settings.append(name)
                .append("=(")
                .append(
                        line.length() < 100
                                ? line
                                : values.stream()
                                        .map(Words::quote)
                                        .collect(Collectors.joining("\n    ", "\n    ", "\n")))
                .append(")\n");
        return this;
    }

    /** Adds the scripts to a project's sources. Only job.sbatch depends on the number of ranks. */
    Bundle addTo(Bundle sources, String runScript, int ranks) {
        Bundle bundle = sources.with("scripts/", Resources.folder("ropewalk/export/scripts"))
                .with("scripts/settings.sh", settings.toString())
                .with("run.sh", Resources.text(runScript));
        if (!site.setup().isEmpty()) {
            bundle = bundle.with(
                    "scripts/setup.sh", String.join("\n", site.setup()).replace("\r\n", "\n") + "\n");
        }
        return site.nodes() instanceof Nodes.Slurm slurm
                ? bundle.with("job.sbatch", Resources.filled("job.sbatch", Map.of("directives", slurm.header(ranks))))
                : bundle;
    }
}
