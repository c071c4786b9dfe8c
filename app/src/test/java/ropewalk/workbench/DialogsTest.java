package ropewalk.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.workbench.Headless.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import ropewalk.launch.shell.Connector;
import ropewalk.launch.shell.Prompter;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
import ropewalk.workbench.model.Place;
import ropewalk.workbench.model.ScriptedPrompts;
import ropewalk.workbench.model.Session;

/** The dialogs for clusters. In place of a cluster there is a local process that never answers. */
class DialogsTest {
    private static final List<String> SILENCE = List.of("sh", "-c", "while read -r line; do :; done");
    private static final String PROFILE = """
            # The department's machine.
            format = 1
            kind = "slurm"
            partition = "short" # ask before using long
            """;

    private final FxRobot robot = new FxRobot();
    private Session session;
    private Stage window;
    private Prompter prompter;

    @TempDir
    Path folder;

    @BeforeEach
    void openWindow() throws Exception {
        Headless.start();
        Files.writeString(
                Files.createDirectories(folder.resolve(".settings/clusters")).resolve("hpc.toml"), PROFILE);
        FxToolkit.setupStage(stage -> {
            window = stage;
            session = Headless.session(folder, asking -> {
                prompter = asking;
                return new Connector(SILENCE, asking);
            });
            Headless.show(stage, session, new ScriptedPrompts());
        });
    }

    @AfterEach
    void closeWindow() throws Throwable {
        Headless.close();
    }

    @Test
    void theSlurmFormRefusesAMistakeAndKeepsTheFilesComments() throws Exception {
        choose("Clusters…");
        await(() -> shows("Save"));
        type("#cluster-memory", "plenty");
        await(() ->
                shows("memory is a size") && robot.lookup("Save").queryButton().isDisabled());
        type("#cluster-memory", "4G");
        type("#cluster-partition", "long");
        press("Save");
        await(() -> shows("Saved."));
        assertThat(folder.resolve(".settings/clusters/hpc.toml"))
                .hasContent(PROFILE.replace("\"short\"", "\"long\" ") + "memory = \"4G\"\n");

        type("#cluster-nodes", "2");
        press("Close");
        await(() -> shows("Discard your changes to hpc?"));
        press("Discard");
        await(() -> !shows("Stop the test"));
        assertThat(folder.resolve(".settings/clusters/hpc.toml")).content().doesNotContain("nodes");
    }

    @Test
    void aJobIsForgottenOnlyWhenThatIsConfirmed() throws Exception {
        Path job = Files.writeString(
                Files.createDirectory(folder.resolve(".settings/jobs")).resolve("hpc-7.toml"), """
                format = 1
                cluster = "hpc"
                id = "7"
                title = "jacobi.sis"
                submitted = "2026-01-01T00:00:00Z"
                """);
        choose("Jobs left on clusters…");
        await(() -> shows("hpc-7, jacobi.sis"));
        press("Forget");
        await(() -> shows("It cannot be picked up afterwards."));
        assertThat(job).exists();
        press("Forget");
        await(() -> shows("No job has been left"));
        assertThat(job).doesNotExist();
        assertThat(robot.lookup("Ask Slurm").queryButton().isDisabled()).isTrue();
    }

    @Test
    void sshIsGivenWhatWasTypedOrAgreedAndNothingOtherwise() throws Exception {
        Future<Optional<String>> secret = ask(Prompter.Kind.SECRET, "Enter passphrase:");
        type(".password-field", "open sesame");
        press("OK");
        assertThat(secret.get(1, TimeUnit.MINUTES)).contains("open sesame");

        Future<Optional<String>> refused = ask(Prompter.Kind.CONFIRMATION, "Trust alpha?");
        assertThat(robot.lookup("Yes").queryButton().isDefaultButton()).isFalse();
        Node cancel = robot.from(robot.lookup("Yes").query().getScene().getRoot())
                .lookup("Cancel")
                .queryButton();
        WaitForAsyncUtils.waitForFxEvents();
        assertThat(cancel.getScene().getFocusOwner()).isEqualTo(cancel);
        press("Cancel");
        assertThat(refused.get(1, TimeUnit.MINUTES)).isEmpty();

        Future<Optional<String>> agreed = ask(Prompter.Kind.CONFIRMATION, "Trust beta?");
        press("Yes");
        assertThat(agreed.get(1, TimeUnit.MINUTES)).contains("yes");
    }

    @Test
    void closingDuringASlurmJobAsksWhatToDoWithIt() throws Exception {
        OutsideProgram.require("sh", Finished.canRun("sh"));
        await(() -> !session.places().stored().get().profiles().isEmpty());
        robot.interact(() -> {
            session.places()
                    .place()
                    .set(new Place.Cluster(
                            session.places().stored().get().profiles().get(0)));
            session.run().start();
        });
        choose("Quit");
        await(() -> shows("Leave the Slurm job on the cluster?"));
        press("Keep the window");
        await(() -> !shows("Keep the window"));
        assertThat(window.isShowing() && session.run().leavable().get()).isTrue();

        choose("Quit");
        await(() -> shows("Cancel the job"));
        press("Cancel the job");
        await(() -> !window.isShowing());
        assertThat(session.run().busy().get()).isFalse();
    }

    private Future<Optional<String>> ask(Prompter.Kind kind, String prompt) throws TimeoutException {
        Future<Optional<String>> answer = WaitForAsyncUtils.async(() -> prompter.ask(kind, prompt));
        await(() -> shows(prompt));
        return answer;
    }

    /** Does not wait, as the item may open a dialog that does. */
    private void choose(String text) {
        MenuItem item = robot.lookup(".menu-bar").queryAs(MenuBar.class).getMenus().stream()
                .flatMap(menu -> menu.getItems().stream())
                .filter(one -> text.equals(one.getText()))
                .findFirst()
                .orElseThrow();
        Platform.runLater(item::fire);
    }

    /** In the dialog that was opened last. */
    private void press(String text) throws Exception {
        Button button = WaitForAsyncUtils.asyncFx(() -> robot.from(Window.getWindows()
                                .get(Window.getWindows().size() - 1)
                                .getScene()
                                .getRoot())
                        .lookup(text)
                        .queryButton())
                .get();
        Platform.runLater(button::fire);
    }

    private void type(String field, String text) {
        robot.interact(() -> robot.lookup(field).queryTextInputControl().setText(text));
    }

    private boolean shows(String words) {
        return robot.lookup((Node node) -> node instanceof Labeled label
                        && label.isVisible()
                        && label.getText() != null
                        && label.getText().contains(words))
                .tryQuery()
                .isPresent();
    }
}
