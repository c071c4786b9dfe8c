package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import ropewalk.choice.PlanFile;

/** A buffer at one moment, for a background thread: what was last read or saved, and the three texts as they are now. */
record Snapshot(Document.Contents saved, String text, String input, String plan) {
    static Snapshot of(Document.Contents contents) {
        return new Snapshot(
                contents,
                contents.source().text(),
                contents.input().text(),
                contents.plan().text());
    }

    boolean isModified() {
        return !equals(of(saved));
    }

    /** Whether one of the texts has changed both here and on disk, and differently. */
    boolean conflictsWith(Document.Contents disk) {
        return !following(disk).equals(merged(disk, (mine, theirs) -> theirs));
    }

    /** Takes from the disk each text that has not been edited here. */
    Snapshot following(Document.Contents disk) {
        return merged(disk, (mine, theirs) -> mine);
    }

    /** The files, other than the program itself, that saving there would replace although they were never loaded. */
    List<Path> unseenFilesReplacedAt(Path file) {
        return companions(file).keySet().stream()
                .filter(Files::exists)
                .filter(companion ->
                        !isAt(file) || (companion.equals(Document.inputBeside(file)) && saved.longInput() != null))
                .toList();
    }

    /** Returns what is then saved. */
    Document.Contents writeTo(Path file) throws IOException {
        TextFile source = saved.source().withText(text);
        source.write(file);
        for (Map.Entry<Path, TextFile> companion : companions(file).entrySet()) {
            if (companion.getValue().text().isEmpty()) {
                Files.deleteIfExists(companion.getKey());
            } else {
                companion.getValue().write(companion.getKey());
            }
        }
        return new Document.Contents(
                file.getFileName().toString(),
                file,
                source,
                saved.input().withText(input),
                input.isEmpty() ? saved.longInput() : null,
                saved.plan().withText(plan));
    }

    boolean isAt(Path file) {
        return file.equals(saved.file());
    }

    /** What must be written beside a program that is saved there. */
    private Map<Path, TextFile> companions(Path file) {
        boolean onDisk = isAt(file) && Files.exists(file);
        Map<Path, TextFile> companions = new LinkedHashMap<>();
        if (!input.equals(onDisk ? saved.input().text() : "")) {
            companions.put(Document.inputBeside(file), saved.input().withText(input));
        }
        if (!plan.equals(onDisk ? saved.plan().text() : "")) {
            companions.put(PlanFile.beside(file), saved.plan().withText(plan));
        }
        return companions;
    }

    private Snapshot merged(Document.Contents disk, BinaryOperator<String> tie) {
        return new Snapshot(
                disk,
                merged(saved.source(), text, disk.source(), tie),
                merged(saved.input(), input, disk.input(), tie),
                merged(saved.plan(), plan, disk.plan(), tie));
    }

    private static String merged(TextFile base, String mine, TextFile theirs, BinaryOperator<String> tie) {
        if (mine.equals(base.text())) {
            return theirs.text();
        }
        return theirs.text().equals(base.text()) ? mine : tie.apply(mine, theirs.text());
    }
}
