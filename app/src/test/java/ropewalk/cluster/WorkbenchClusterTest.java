package ropewalk.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.launch.shell.Connector;
import ropewalk.workbench.model.Place;
import ropewalk.workbench.model.Preferences;
import ropewalk.workbench.model.ProfileEditor;
import ropewalk.workbench.model.ProfileField;
import ropewalk.workbench.model.RunModel;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Workers;

/** The workbench's models against two hosts, each with a real sshd. */
class WorkbenchClusterTest {
    private final BlockingQueue<Runnable> posted = new LinkedBlockingQueue<>();

    @Test
    void aSavedClusterRunsTheProgramAndStopLeavesNothing(@TempDir Path folder)
            throws IOException, InterruptedException {
        try (Lab lab = new Lab(folder);
                Session session = new Session(
                        new Workers(posted::add),
                        new Preferences(folder.resolve("preferences")),
                        new Launcher(new ProgramCache(folder.resolve("cache"))),
                        prompter -> new Connector(lab.desk.prefix(), null))) {
            ProfileEditor editor = new ProfileEditor(session);
            editor.current().get().text(ProfileField.HOSTS).set("alpha beta");
            editor.current().get().text(ProfileField.SCRATCH).set(lab.scratch(true));
            editor.save();
            runUntil(() -> !editor.saving().get());
            session.places()
                    .place()
                    .set(new Place.Cluster(
                            session.places().stored().get().profiles().get(0)));
            session.plan().ranks().set(2);
            RunModel run = session.run();
            run.start();
            runUntil(() -> !run.busy().get());
            assertThat(run.status().get()).as(run.output().text().get()).isEqualTo("Finished on 2 ranks of cluster.");
            assertThat(run.result().get().orElseThrow().timeline().orElseThrow().lanes())
                    .hasSize(2);

            session.document().input().set(Trial.ENDLESS);
            run.start();
            runUntil(() -> run.journey().get().orElseThrow().latest().stage() == Progress.Stage.RUNNING);
            Lab.eventually(() -> assertThat(lab.beta.ranks()).hasSize(1));
            run.stop();
            runUntil(() -> !run.busy().get());
            assertThat(run.status().get()).isEqualTo("The run was stopped.");
            lab.assertTidy();
        }
    }

    private void runUntil(BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            Objects.requireNonNull(posted.poll(Lab.PATIENCE.toSeconds(), TimeUnit.SECONDS), "nothing more was posted")
                    .run();
        }
    }
}
