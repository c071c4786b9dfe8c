package ropewalk.cluster;

import static ropewalk.parsing.TomlText.entry;

import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import ropewalk.export.Site;
import ropewalk.launch.ExportedRun;

/**
 * All that is needed to find a Slurm job again, even if its profile has changed.
 *
 * @param slurmId as sbatch gave it, with a semicolon and a cluster's name if the site has several
 * @param npyOutputs the files on this computer that its .npy results go to
 */
public record QueuedJob(
        String cluster,
        String slurmId,
        String title,
        Instant submitted,
        String login,
        int linkTimeout,
        String folder,
        ExportedRun run,
        List<Path> npyOutputs) {

    /** Such as {@code hpc-4711}. */
    public String name() {
        return cluster + "-" + slurmId.replace(';', '-');
    }

    static QueuedJob read(Toml file) {
        try {
            return new QueuedJob(
                    file.text("cluster", ""),
                    file.text("id", ""),
                    file.text("title", ""),
                    Instant.parse(file.text("submitted", "")),
                    file.text("login", ""),
                    file.whole("link-timeout", Site.HERE.linkTimeout()),
                    file.text("folder", ""),
                    new ExportedRun(file.whole("ranks", 0), file.text("input", "")),
                    file.texts("npy-outputs").stream().map(Path::of).toList());
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("submitted is not a time", e);
        }
    }

    String toml() {
        return Toml.header()
                + entry("cluster", cluster)
                + entry("id", slurmId)
                + entry("title", title)
                + entry("submitted", submitted.toString())
                + entry("login", login)
                + entry("link-timeout", linkTimeout)
                + entry("folder", folder)
                + entry("ranks", run.ranks())
                + entry("input", run.inputName())
                + entry("npy-outputs", npyOutputs.stream().map(Path::toString).toList());
    }
}
