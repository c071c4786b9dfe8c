package ropewalk.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.export.Target;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.launch.shell.Connector;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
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
                Session session = session(folder, lab)) {
            ProfileEditor editor = new ProfileEditor(session);
            editor.current().get().text(ProfileField.HOSTS).set("alpha beta");
            editor.current().get().text(ProfileField.SCRATCH).set(lab.scratch(true));
            saveAndChoose(editor, session);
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

    @Test
    void theTestButtonAsksForThePassphraseAndItsCostsRankThePlans(@TempDir Path folder)
            throws IOException, InterruptedException {
        try (Lab lab = new Lab(folder);
                Session session = session(folder, lab)) {
            lab.desk.script("ssh-keygen -q -p -N open-sesame -f .ssh/id_ed25519");
            session.places()
                    .askThrough((kind, prompt) ->
                            Optional.of("open-sesame").filter(answer -> prompt.contains("passphrase")));
            ProfileEditor editor = new ProfileEditor(session);
            editor.current().get().text(ProfileField.HOSTS).set("alpha beta");
            editor.current().get().text(ProfileField.SCRATCH).set(lab.scratch(true));
            editor.test();
            runUntil(() -> !editor.testing().get() && !editor.saving().get());
            assertThat(editor.current().get().measured())
                    .as(editor.failure().get() + editor.findings())
                    .containsKeys(Target.JAVA, Target.C);

            session.places().target().set(Target.C);
            saveAndChoose(editor, session);
            assertThat(session.places().costs().getValue())
                    .isEqualTo(editor.current().get().measured().get(Target.C));
            RunModel run = session.run();
            run.start();
            runUntil(() -> !run.busy().get());
            RunModel.Result result = run.result()
                    .get()
                    .orElseThrow(() -> new AssertionError(run.output().text().get()));
            assertThat(result.predicted()).contains(result.record().measured());
            lab.assertTidy();
        }
    }

    @Test
    void aSlurmJobIsLeftAndPickedUp(@TempDir Path folder) throws IOException, InterruptedException {
        OutsideProgram.require("Slurm", Finished.canRun("slurmctld", "slurmd", "sbatch", "munged"));
        try (Lab lab = new Lab(folder);
                Session session = session(folder, lab)) {
            lab.alpha.script(SlurmClusterTest.START);
            Lab.eventually(() -> assertThat(lab.alpha.script(SlurmClusterTest.CONFIGURATION + "; sinfo -h -o %T"))
                    .isEqualTo("idle\n"));
            ProfileEditor editor = new ProfileEditor(session);
            editor.current().get().slurm().set(true);
            editor.current().get().text(ProfileField.LOGIN).set("alpha");
            editor.current().get().text(ProfileField.SETUP).set(SlurmClusterTest.CONFIGURATION);
            editor.current().get().text(ProfileField.SCRATCH).set(lab.scratch(true));
            saveAndChoose(editor, session);
            RunModel run = session.run();
            run.start();
            run.leave();
            runUntil(() ->
                    !run.busy().get() && !session.places().stored().get().jobs().isEmpty());

            run.pickUp(session.places().stored().get().jobs().get(0));
            runUntil(() -> !run.busy().get());
            assertThat(run.result().get().orElseThrow().record().ranks())
                    .hasSize(2)
                    .allMatch(rank -> rank.iterations() > 0);
            lab.assertTidy();
        }
    }

    private Session session(Path folder, Lab lab) {
        return new Session(
                new Workers(posted::add),
                new Preferences(folder.resolve("preferences")),
                new Launcher(new ProgramCache(folder.resolve("cache"))),
                prompter -> new Connector(lab.desk.prefix(), prompter));
    }

    private void saveAndChoose(ProfileEditor editor, Session session) throws InterruptedException {
        editor.save();
        runUntil(() -> !editor.saving().get());
        session.places()
                .place()
                .set(new Place.Cluster(
                        session.places().stored().get().profiles().get(0)));
        session.plan().ranks().set(2);
    }

    private void runUntil(BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            Objects.requireNonNull(posted.poll(Lab.PATIENCE.toSeconds(), TimeUnit.SECONDS), "nothing more was posted")
                    .run();
        }
    }
}
