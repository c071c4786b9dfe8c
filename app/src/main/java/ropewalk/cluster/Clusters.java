package ropewalk.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import ropewalk.launch.shell.Connector;
import ropewalk.launch.shell.Shell;

/**
 * Where all work with clusters starts.
 *
 * @param configuration the user's configuration folder
 */
public record Clusters(Path configuration, Connector connector) {
    /** In the folder of the workbench's settings. */
    public static Clusters ofUser(Connector connector) {
        return new Clusters(Path.of(System.getProperty("user.home"), ".ropewalk"), connector);
    }

    public Profiles profiles() {
        return new Profiles(configuration.resolve("clusters"));
    }

    public Jobs jobs() {
        return new Jobs(configuration.resolve("jobs"), connector);
    }

    public Doctor doctor() {
        return new Doctor(this);
    }

    /** A run that has not yet started. The listener is called on the thread that runs it. */
    public ClusterRun prepare(Profile profile, Submission submission, Consumer<Progress> listener) {
        return new ClusterRun(this, profile, submission, listener);
    }

    Shell connect(Profile profile, Consumer<Progress> listener) throws IOException {
        if (!profile.destination().isEmpty()) {
            listener.accept(new Progress(Progress.Stage.CONNECTING, "connecting to " + profile.destination()));
        }
        return connector.open(profile.destination(), profile.site().linkTimeout());
    }
}
