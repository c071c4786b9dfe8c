package ropewalk.workbench.run;

import atlantafx.base.theme.Styles;
import java.io.File;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.cluster.QueuedJob;
import ropewalk.workbench.model.JobList;
import ropewalk.workbench.model.Place;
import ropewalk.workbench.model.Places;
import ropewalk.workbench.model.ProfileEditor;
import ropewalk.workbench.model.ProjectExport;
import ropewalk.workbench.model.Prompts;
import ropewalk.workbench.model.RunModel;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.stages.Controls;

/** Opens the dialogs for exports, clusters and jobs, and ends the run when the window closes. */
public final class RunDialogs {
    private static final String EXPORT_PURPOSE =
            "Export writes a project that builds and runs without Ropewalk. It asks before it replaces a file.";

    private static final DateTimeFormatter SUBMITTED = DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.UK);

    private final Window owner;
    private final Session session;
    private final Prompts prompts;
    private final Places places;
    private boolean closing;

    public RunDialogs(Window owner, Session session, Prompts prompts) {
        this.owner = owner;
        this.session = session;
        this.prompts = prompts;
        places = session.places();
        places.askThrough(new AskpassDialog(owner));
    }

    public void editClusters() {
        places.refresh(() -> ClusterDialog.show(owner, new ProfileEditor(session)));
    }

    public void chooseCFiles() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("C files to link");
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("C", "*.c", "*.h"));
        Optional.ofNullable(chooser.showOpenMultipleDialog(owner))
                .ifPresent(chosen ->
                        places.cFiles().set(chosen.stream().map(File::toPath).toList()));
    }

    public void exportProject() {
        ProjectExport export = new ProjectExport(session);
        TextField folder = new TextField();
        folder.textProperty().bindBidirectional(export.folder());
        HBox.setHgrow(folder, Priority.ALWAYS);
        Button browse = Controls.button(
                "",
                Feather.FOLDER,
                "Choose the folder",
                () -> prompts.chooseFolder(Optional.empty())
                        .ifPresent(chosen -> export.folder().set(chosen.toString())));
        MenuButton form = Controls.chooser(
                new SimpleObjectProperty<>(export.forms()),
                export.form().map(ProjectExport.Form::title),
                ProjectExport.Form::title,
                export.form()::set);
        Function<Place, String> name = place -> place.equals(Place.HERE) ? "Any computer" : place.title();
        MenuButton place = Controls.chooser(
                places.options()
                        .map(all -> all.stream()
                                .filter(one -> one.equals(Place.HERE) || one instanceof Place.Cluster)
                                .toList()),
                export.place().map(name),
                name,
                export.place()::set);
        VBox choices = new VBox(
                10,
                Dialogs.row(Controls.caption("As"), form, Controls.caption("for"), place),
                Dialogs.text(export.form().map(ProjectExport.Form::purpose), Styles.TEXT_MUTED),
                Dialogs.row(Controls.caption("To"), folder, browse));
        choices.disableProperty().bind(export.outcome().map(now -> now.state() == ProjectExport.State.WORKING));
        VBox content = new VBox(
                12,
                choices,
                Dialogs.scrolling(
                        Dialogs.text(export.outcome().map(now -> now.text().isEmpty() ? EXPORT_PURPOSE : now.text())),
                        110));
        content.setPrefWidth(580);
        Dialog<ButtonType> dialog = Dialogs.of(owner, "Export project", content, ButtonType.CLOSE);
        Dialogs.action(
                dialog,
                "Replace them",
                export.outcome().map(now -> now.state() != ProjectExport.State.OCCUPIED),
                export::replace);
        Dialogs.action(dialog, "Export", choices.disableProperty(), export::export);
        dialog.show();
    }

    public void listJobs() {
        JobList jobs = new JobList(session);
        VBox rows = new VBox(8);
        rows.disableProperty().bind(jobs.working().or(session.run().busy()));
        VBox content = new VBox(8, Dialogs.scrolling(rows, 220), Dialogs.text(jobs.failure(), Styles.DANGER));
        content.setPrefWidth(680);
        Dialog<ButtonType> dialog = Dialogs.of(owner, "Jobs left on clusters", content, ButtonType.CLOSE);
        Runnable fill = () -> {
            rows.getChildren()
                    .setAll(places.stored().get().jobs().stream()
                            .map(job -> jobRow(job, jobs, dialog))
                            .toList());
            if (rows.getChildren().isEmpty()) {
                rows.getChildren()
                        .add(
                                Dialogs.text(
                                        "No job has been left on a cluster. While a Slurm job waits or runs, Leave in the Run stage puts it here."));
            }
        };
        Subscription watching = places.stored().subscribe(stored -> fill.run());
        Dialogs.action(
                dialog,
                "Ask Slurm",
                places.stored()
                        .flatMap(stored -> jobs.working()
                                .map(working -> working || stored.jobs().isEmpty())),
                jobs::askStates);
        dialog.setOnHidden(event -> {
            watching.unsubscribe();
            jobs.close();
        });
        places.refresh(dialog::show);
    }

    private Node jobRow(QueuedJob job, JobList jobs, Dialog<?> dialog) {
        Label about = Dialogs.text(jobs.states()
                .map(states -> job.name() + ", " + job.title() + ", submitted "
                        + SUBMITTED.format(job.submitted().atZone(ZoneId.systemDefault())) + "  "
                        + states.getOrDefault(job, "")));
        return Dialogs.row(
                about,
                Controls.spring(),
                Controls.button("Pick up", Feather.DOWNLOAD, "Wait for the job and fetch its results", () -> {
                    dialog.close();
                    session.run().pickUp(job);
                }),
                Controls.button("Cancel job", Feather.SQUARE, "Cancel the job and remove its folder", () -> {
                    if (Dialogs.confirm(owner, "Cancel " + job.name() + " and remove its results?", "Cancel the job")) {
                        jobs.cancel(job);
                    }
                }),
                Controls.button("Forget", Feather.X, "Drop it from this list only", () -> {
                    if (Dialogs.confirm(
                            owner, "Forget " + job.name() + "? It cannot be picked up afterwards.", "Forget")) {
                        jobs.forget(job);
                    }
                }));
    }

    /**
     * Offers to leave a Slurm job, lets {@code settle} ask about unsaved work, and closes once the run has ended.
     * A second request does not wait for a cluster that is slow to answer.
     */
    public void close(Consumer<Runnable> settle, Runnable close) {
        if (closing) {
            close.run();
            return;
        }
        RunModel run = session.run();
        ButtonType leave = new ButtonType("Leave it", ButtonBar.ButtonData.YES);
        ButtonType stop = new ButtonType("Cancel the job", ButtonBar.ButtonData.NO);
        ButtonType stay = new ButtonType("Keep the window", ButtonBar.ButtonData.CANCEL_CLOSE);
        ButtonType answer = run.leavable().get()
                ? Dialogs.of(
                                owner,
                                "Ropewalk",
                                Dialogs.text("Leave the Slurm job on the cluster? The Run menu can pick it up later."),
                                leave,
                                stop,
                                stay)
                        .showAndWait()
                        .orElse(stay)
                : stop;
        if (!answer.equals(stay)) {
            settle.accept(() -> {
                closing = true;
                if (answer.equals(leave)) {
                    run.leave();
                } else if (!run.isLeaving()) {
                    run.stop();
                }
                run.whenIdle(close);
            });
        }
    }
}
