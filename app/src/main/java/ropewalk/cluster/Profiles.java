package ropewalk.cluster;

import com.fasterxml.jackson.core.JacksonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ropewalk.cost.CostModel;
import ropewalk.export.Target;

/** The user's clusters, one file each. Reading one runs nothing. An {@link IOException} has a message for the user. */
public final class Profiles {
    private final Path folder;

    Profiles(Path folder) {
        this.folder = folder;
    }

    public List<String> names() throws IOException {
        return Toml.namesIn(folder);
    }

    public Profile load(String name) throws IOException {
        List<String> names = names();
        if (!names.contains(name)) {
            throw new IOException("there is no cluster '" + name + "' in " + folder
                    + (names.isEmpty() ? "" : "; there is " + String.join(", ", names)));
        }
        return Toml.read(fileOf(name), file -> ProfileFile.read(name, file));
    }

    /** Saves atomically. A file of that name that cannot be read, as it is newer or mistyped, is not replaced. */
    public void save(Profile profile) throws IOException {
        if (names().contains(profile.name())) {
            load(profile.name());
        }
        Toml.write(fileOf(profile.name()), ProfileFile.write(profile));
    }

    /** Adds measurements to a saved profile, and leaves the rest of its file as it is. */
    public void record(String name, Map<Target, CostModel> measured) throws IOException {
        Profile profile = load(name).with(measured);
        String text = ProfileFile.remeasured(Files.readString(fileOf(name)), profile);
        Toml.write(fileOf(name), isToml(text) ? text : ProfileFile.write(profile));
    }

    /** Earlier measurements that were rewritten by hand, as inline tables for instance, would now be there twice. */
    private static boolean isToml(String text) {
        try {
            return Toml.parse(text).isObject();
        } catch (JacksonException e) {
            return false;
        }
    }

    public void delete(String name) throws IOException {
        Profile.checkName(name);
        Files.deleteIfExists(fileOf(name));
    }

    private Path fileOf(String name) {
        return folder.resolve(name + ".toml");
    }
}
