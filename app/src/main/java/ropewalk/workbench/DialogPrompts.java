package ropewalk.workbench;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import ropewalk.source.Language;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.model.Prompts;

/** Asks the user through dialogs. */
final class DialogPrompts implements Prompts {
    private final Window owner;
    private boolean reportingFault;

    DialogPrompts(Window owner) {
        this.owner = owner;
    }

    @Override
    public Answer askAboutUnsaved(String name) {
        ButtonType save = new ButtonType("Save", ButtonBar.ButtonData.YES);
        ButtonType discard = new ButtonType("Don't save", ButtonBar.ButtonData.NO);
        ButtonType answer = ask(
                Alert.AlertType.CONFIRMATION,
                "Save your changes to " + name + "?",
                "The program, its input or your plan for it has changed.",
                save,
                discard,
                ButtonType.CANCEL);
        return answer.equals(save) ? Answer.SAVE : answer.equals(discard) ? Answer.DISCARD : Answer.CANCEL;
    }

    @Override
    public Optional<Path> chooseFileToOpen(Optional<Path> near) {
        return Optional.ofNullable(chooser("Open", near).showOpenDialog(owner)).map(File::toPath);
    }

    @Override
    public Optional<Path> chooseFileToSave(String name, Optional<Path> near) {
        FileChooser chooser = chooser("Save as", near);
        chooser.setInitialFileName(name);
        if (Language.ofFile(name).isEmpty()) {
            // Some platforms force the filter's extension on the name.
            chooser.getExtensionFilters().clear();
        }
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }

    @Override
    public boolean confirmReplacing(List<Path> files) {
        ButtonType replace = new ButtonType("Replace", ButtonBar.ButtonData.YES);
        String names = files.stream().map(file -> file.getFileName().toString()).collect(Collectors.joining(" and "));
        return ask(
                        Alert.AlertType.CONFIRMATION,
                        "Replace " + names + "?",
                        "A program's input and plan are saved beside it.",
                        replace,
                        ButtonType.CANCEL)
                .equals(replace);
    }

    @Override
    public Optional<Path> chooseFolder(Optional<Path> near) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle("Open a folder");
        near.filter(Files::isDirectory).ifPresent(folder -> chooser.setInitialDirectory(folder.toFile()));
        return Optional.ofNullable(chooser.showDialog(owner)).map(File::toPath);
    }

    @Override
    public boolean confirmOverwriting(Path file) {
        ButtonType overwrite = new ButtonType("Overwrite", ButtonBar.ButtonData.OTHER);
        return ask(
                        Alert.AlertType.WARNING,
                        file.getFileName() + " has changed on disk.",
                        "Another program has changed it, its input or its plan. Saving now would lose those changes.",
                        overwrite,
                        ButtonType.CANCEL)
                .equals(overwrite);
    }

    @Override
    public void report(String whatFailed, String cause) {
        ask(Alert.AlertType.ERROR, whatFailed, Failures.sentence(cause), ButtonType.OK);
    }

    /** Reports a fault of the workbench itself. One that repeats with every frame opens a single dialog. */
    void reportFault(Throwable failure) {
        if (!reportingFault) {
            reportingFault = true;
            Platform.runLater(() -> {
                report("Ropewalk has met a fault of its own. Save your work.", failure.toString());
                reportingFault = false;
            });
        }
    }

    private ButtonType ask(Alert.AlertType type, String header, String content, ButtonType... buttons) {
        Alert alert = new Alert(type, content, buttons);
        alert.initOwner(owner);
        alert.setTitle("Ropewalk");
        alert.setHeaderText(header);
        return alert.showAndWait().orElse(ButtonType.CANCEL);
    }

    private static FileChooser chooser(String title, Optional<Path> near) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.getExtensionFilters()
                .addAll(
                        new FileChooser.ExtensionFilter(
                                "Programs",
                                Stream.of(Language.values())
                                        .flatMap(language -> language.extensions().stream())
                                        .map(extension -> "*." + extension)
                                        .toList()),
                        new FileChooser.ExtensionFilter("Lessons, assignments and plans", "*.md", "*.toml"),
                        new FileChooser.ExtensionFilter("All files", "*"));
        near.map(Path::getParent)
                .filter(Files::isDirectory)
                .ifPresent(folder -> chooser.setInitialDirectory(folder.toFile()));
        return chooser;
    }
}
