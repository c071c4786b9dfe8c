package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The questions that opening and saving may put to the user. */
public interface Prompts {
    enum Answer {
        SAVE,
        DISCARD,
        CANCEL
    }

    Answer askAboutUnsaved(String name);

    Optional<Path> chooseFileToOpen(Optional<Path> near);

    Optional<Path> chooseFileToSave(String name, Optional<Path> near);

    Optional<Path> chooseFolder(Optional<Path> near);

    boolean confirmReplacing(List<Path> files);

    /** Whether to save over changes that another program has made. */
    boolean confirmOverwriting(Path file);

    void report(String whatFailed, String cause);
}
