package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Answers as a test has arranged, and notes what was asked. */
public final class ScriptedPrompts implements Prompts {
    final List<String> heard = new ArrayList<>();
    Answer answer = Answer.CANCEL;
    Optional<Path> file = Optional.empty();
    boolean replace;

    public void willChoose(Path chosen) {
        file = Optional.of(chosen);
    }

    public List<String> heard() {
        return heard;
    }

    @Override
    public Answer askAboutUnsaved(String name) {
        heard.add("unsaved " + name);
        return answer;
    }

    @Override
    public Optional<Path> chooseFileToOpen(Optional<Path> near) {
        return file;
    }

    @Override
    public Optional<Path> chooseFileToSave(String name, Optional<Path> near) {
        return file;
    }

    @Override
    public boolean confirmReplacing(List<Path> files) {
        heard.add("replace " + files.stream().map(Path::getFileName).toList());
        return replace;
    }

    @Override
    public Optional<Path> chooseFolder(Optional<Path> near) {
        return file;
    }

    @Override
    public boolean confirmOverwriting(Path changed) {
        heard.add("overwrite " + changed.getFileName());
        return replace;
    }

    @Override
    public void report(String whatFailed, String cause) {
        heard.add(cause);
    }
}
