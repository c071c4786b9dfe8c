package ropewalk.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ropewalk.cost.CostModel;
import ropewalk.export.Target;
import ropewalk.source.CompileError;
import ropewalk.source.Source;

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

    /** Saves atomically, and keeps the file's comments. One that cannot be read, as it is newer or mistyped, is not replaced. */
    public void save(Profile profile) throws IOException {
        Toml.write(fileOf(profile.name()), revised(profile.name(), profile));
    }

    /** Saves a profile that had another name, with the comments of its old file, which goes last. */
    public void saveRenamed(String formerName, Profile profile) throws IOException {
        Toml.write(fileOf(profile.name()), revised(formerName, profile));
        delete(formerName);
    }

    /** Adds measurements to a saved profile, and leaves the rest of its file as it is. */
    public void record(String name, Map<Target, CostModel> measured) throws IOException {
        save(load(name).with(measured));
    }

    private String revised(String name, Profile profile) throws IOException {
        String wanted = ProfileFile.write(profile);
        if (!names().contains(name)) {
            return wanted;
        }
        String before = ProfileFile.write(load(name));
        String text = Files.readString(fileOf(name));
        String revised = TomlRevision.revised(text, before, wanted);
        return says(revised, profile) ? revised : TomlRevision.underComments(text, wanted);
    }

    private static boolean says(String text, Profile profile) {
        try {
            return Toml.read(new Source(profile.name(), text), file -> ProfileFile.read(profile.name(), file))
                    .equals(profile);
        } catch (CompileError | IllegalArgumentException e) {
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
