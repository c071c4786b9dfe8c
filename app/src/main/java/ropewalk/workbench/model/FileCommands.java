package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ropewalk.source.Source;

/** New, open and save. Unsaved work is never dropped without asking. */
public final class FileCommands {
    private final Document document;
    private final Prompts prompts;

    public FileCommands(Document document, Prompts prompts) {
        this.document = document;
        this.prompts = prompts;
    }

    public void create() {
        if (mayLeave()) {
            document.open(Document.Contents.untitled());
        }
    }

    public void open() {
        prompts.chooseFileToOpen(document.file()).ifPresent(this::open);
    }

    public void open(Sample sample) {
        if (mayLeave()) {
            document.open(Document.Contents.of(sample));
        }
    }

    public void open(Path file) {
        try {
            if (mayLeave()) {
                document.open(Document.Contents.read(file));
            }
        } catch (IOException e) {
            prompts.report("Cannot open " + file, Failures.describe(e));
        }
    }

    /** Adds a file to the program, or reads it again if it is there already. */
    public void link() {
        prompts.chooseFileToOpen(document.file()).ifPresent(file -> {
            try {
                Source added = new Source(file.toString(), TextFile.read(file).text());
                document.otherFiles()
                        .set(Stream.concat(
                                        document.otherFiles().get().stream()
                                                .filter(other -> !other.name().equals(added.name())),
                                        Stream.of(added))
                                .toList());
            } catch (IOException e) {
                prompts.report("Cannot open " + file, Failures.describe(e));
            }
        });
    }

    /** Returns whether the work is now on disk. */
    public boolean save() {
        return document.file().map(this::write).orElseGet(this::saveAs);
    }

    public boolean saveAs() {
        return prompts.chooseFileToSave(document.name(), document.file())
                .map(this::write)
                .orElse(false);
    }

    /** Whether the document may be closed, once the user has had their say. */
    public boolean mayLeave() {
        return !document.modified().get()
                || switch (prompts.askAboutUnsaved(document.name())) {
                    case SAVE -> save();
                    case DISCARD -> true;
                    case CANCEL -> false;
                };
    }

    private boolean write(Path file) {
        List<Path> replaced = document.unseenFilesReplacedAt(file);
        if (!replaced.isEmpty() && !prompts.confirmReplacing(replaced)) {
            return false;
        }
        try {
            document.saveAs(file);
            return true;
        } catch (IOException e) {
            prompts.report("Cannot save " + file, Failures.describe(e));
            return false;
        }
    }
}
