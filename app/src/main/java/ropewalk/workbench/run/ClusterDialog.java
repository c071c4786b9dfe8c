package ropewalk.workbench.run;

import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.cluster.Finding;
import ropewalk.workbench.model.ProfileDraft;
import ropewalk.workbench.model.ProfileEditor;
import ropewalk.workbench.model.ProfileField;
import ropewalk.workbench.stages.Controls;

/** The form for the user's clusters, with what a test finds below it. */
final class ClusterDialog {
    private ClusterDialog() {}

    static void show(Window owner, ProfileEditor editor) {
        ObjectProperty<List<ProfileDraft>> drafts = new SimpleObjectProperty<>(List.copyOf(editor.drafts()));
        Function<ProfileDraft, String> name =
                draft -> draft.text(ProfileField.NAME).get();
        MenuButton chooser = Controls.chooser(
                drafts, editor.current().flatMap(draft -> draft.text(ProfileField.NAME)), name, editor.current()::set);
        chooser.addEventHandler(MenuButton.ON_SHOWING, event -> drafts.set(List.copyOf(editor.drafts())));
        Button delete = Controls.button("Delete", Feather.TRASH_2, "Delete this cluster's profile", () -> {
            if (Dialogs.confirm(
                    owner, "Delete the profile " + name.apply(editor.current().get()) + "?", "Delete")) {
                editor.delete();
            }
        });
        BorderPane form = new BorderPane();
        editor.current().subscribe(draft -> form.setCenter(form(draft)));
        VBox findings = new VBox(4);
        editor.findings()
                .subscribe(() -> findings.getChildren()
                        .setAll(editor.findings().stream()
                                .sorted(Comparator.comparing(Finding::met))
                                .map(ClusterDialog::line)
                                .toList()));
        ObservableValue<String> problem = editor.current()
                .flatMap(ProfileDraft::problems)
                .map(found -> found.entrySet().stream()
                        .findFirst()
                        .map(first -> first.getKey().title() + ": " + first.getValue())
                        .orElse(""));
        Label purpose = Dialogs.text(
                "Test connects to the hosts, lists here what they lack, and measures the costs that plans for this cluster use. Once it is saved, choose the cluster beside the Run button.",
                Styles.TEXT_MUTED);
        editor.news().subscribe(news -> Controls.setShown(purpose, news.isEmpty()));
        VBox messages = new VBox(
                6,
                Dialogs.text(problem, Styles.DANGER),
                Dialogs.text(editor.failure(), Styles.DANGER),
                Dialogs.text(editor.news(), Styles.TEXT_BOLD),
                findings,
                purpose);
        VBox content = new VBox(
                10,
                Dialogs.row(chooser, Controls.button("New", Feather.PLUS, "Add a cluster", editor::add), delete),
                form,
                Dialogs.scrolling(messages, 200));
        content.setPrefSize(760, 570);
        Dialog<ButtonType> dialog = Dialogs.of(owner, "Clusters", content, ButtonType.CLOSE);
        BooleanBinding unfit = Bindings.createBooleanBinding(
                        () -> !problem.getValue().isEmpty(), problem)
                .or(editor.saving());
        Dialogs.action(dialog, "Test", unfit.or(editor.testing()), editor::test);
        Dialogs.action(dialog, "Stop the test", editor.testing().not(), editor::stopTest);
        Dialogs.action(dialog, "Save", unfit, editor::save);
        dialog.setOnCloseRequest(event -> {
            List<String> unsaved = editor.unsaved();
            if (!unsaved.isEmpty()
                    && !Dialogs.confirm(
                            owner, "Discard your changes to " + String.join(", ", unsaved) + "?", "Discard")) {
                event.consume();
            }
        });
        dialog.setOnHidden(event -> editor.stopTest());
        dialog.show();
    }

    private static Node form(ProfileDraft draft) {
        CheckBox shared = new CheckBox("The hosts share the scratch folder");
        shared.selectedProperty().bindBidirectional(draft.shared());
        shared.visibleProperty().bind(draft.slurm().not());
        FlowPane fields = new FlowPane(10, 6);
        for (ProfileField field : ProfileField.values()) {
            TextInputControl input = field.hasLines() ? new TextArea() : new TextField();
            input.setPrefHeight(field.hasLines() ? 54 : Region.USE_COMPUTED_SIZE);
            input.setPrefWidth(240);
            input.setId("cluster-" + field.name().toLowerCase(Locale.ROOT));
            input.setPromptText(field.example());
            input.textProperty().bindBidirectional(draft.text(field));
            draft.problems()
                    .subscribe(found -> input.pseudoClassStateChanged(Styles.STATE_DANGER, found.containsKey(field)));
            Label label = Controls.caption(field.title());
            label.setLabelFor(input);
            label.setPrefWidth(115);
            HBox row = Dialogs.row(label, input);
            draft.slurm().subscribe(slurm -> Controls.setShown(row, field.appliesTo(slurm)));
            fields.getChildren().add(row);
        }
        return new VBox(10, Dialogs.row(Controls.either("SSH hosts", "Slurm", draft.slurm()), shared), fields);
    }

    private static Node line(Finding finding) {
        String words = finding.host() + ": " + finding.need().title()
                + (finding.detail().isEmpty() ? "" : " (" + finding.detail() + ")");
        return finding.met()
                ? Dialogs.text("✓ " + words)
                : new VBox(
                        Dialogs.text("✗ " + words, Styles.DANGER),
                        Dialogs.text(finding.need().remedy()));
    }
}
