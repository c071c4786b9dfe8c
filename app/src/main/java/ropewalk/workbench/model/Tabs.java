package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import ropewalk.source.Source;
import ropewalk.source.Span;

/**
 * The open buffers. The editor shows the active one, and the document is its program: the same buffer, or the one that
 * it is linked to. Whatever the document opens gets a tab.
 */
public final class Tabs {
    private final Document document;
    private final ObservableList<Buffer> all = FXCollections.observableArrayList();
    private final ObservableList<Buffer> shown = FXCollections.unmodifiableObservableList(all);
    private final ObjectProperty<Buffer> active = new SimpleObjectProperty<>();
    private final ObservableValue<String> text = active.flatMap(Buffer::text);

    Tabs(Document document) {
        this.document = document;
        all.add(document.buffer());
        active.set(document.buffer());
        document.onOpen(() -> {
            if (!all.contains(document.buffer())) {
                adopt(document.buffer());
            }
        });
    }

    public ObservableList<Buffer> all() {
        return shown;
    }

    public ReadOnlyObjectProperty<Buffer> active() {
        return active;
    }

    /** The text of the active buffer. */
    public ObservableValue<String> text() {
        return text;
    }

    /** The files of the document's program, the main one first. */
    public List<Buffer> program() {
        return filesOf(document.buffer());
    }

    /** The main file of the program that a buffer is linked to. */
    public Optional<Buffer> mainOf(Buffer buffer) {
        return Stream.concat(Stream.of(document.buffer()), all.stream())
                .filter(main -> all.contains(main) && main.links().contains(buffer))
                .findFirst();
    }

    public void select(Buffer buffer) {
        Buffer main = mainOf(buffer).orElse(buffer);
        if (!main.equals(document.buffer())) {
            document.show(main);
        }
        active.set(buffer);
    }

    /** Moves so many tabs to the right, and round at the ends. */
    public void step(int tabs) {
        select(all.get(Math.floorMod(all.indexOf(active.get()) + tabs, all.size())));
    }

    /** Puts the caret at a place in one of the program's files, which may have been edited since. */
    public void reveal(Span span) {
        program().stream().filter(buffer -> buffer.isHomeOf(span)).findFirst().ifPresent(buffer -> {
            Source now = buffer.source();
            Span line = now.line(Math.min(span.line(), now.lineCount()));
            select(buffer);
            buffer.moveTo(Math.min(line.start() + span.column() - 1, line.end()));
        });
    }

    Optional<Buffer> holding(Path file) {
        return all.stream()
                .filter(buffer -> buffer.file().equals(Optional.of(file)))
                .findFirst();
    }

    /** Adds a tab at the end, and leaves the active one in front. */
    Buffer add(Document.Contents contents) {
        Buffer buffer = new Buffer(contents);
        all.add(buffer);
        return buffer;
    }

    /** Gives the document's program copies of other files, unless it has some already. */
    void supply(List<Source> others) {
        Buffer main = document.buffer();
        if (main.links().isEmpty()) {
            TextFile none = TextFile.of("");
            others.forEach(other -> main.links()
                    .add(add(new Document.Contents(
                            Path.of(other.name()).getFileName().toString(),
                            null,
                            TextFile.of(other.text()),
                            none,
                            null,
                            none))));
        }
    }

    void remove(Buffer buffer) {
        int place = all.indexOf(buffer);
        if (place < 0) {
            return;
        }
        all.forEach(main -> main.links().remove(buffer));
        buffer.links().clear();
        if (all.size() == 1) {
            add(Document.Contents.untitled());
        }
        Buffer neighbour = all.get(place == 0 ? 1 : place - 1);
        select(active.get().equals(buffer) ? neighbour : active.get());
        all.remove(buffer);
    }

    /** An untouched sample or new program gives way, so that browsing the samples leaves no row of tabs. */
    private void adopt(Buffer opened) {
        List<Buffer> previous = filesOf(mainOf(active.get()).orElse(active.get()));
        all.add(opened);
        active.set(opened);
        if (previous.stream()
                .allMatch(
                        buffer -> buffer.file().isEmpty() && !buffer.modified().get())) {
            all.removeAll(previous);
        }
    }

    private static List<Buffer> filesOf(Buffer main) {
        return Stream.concat(Stream.of(main), main.links().stream()).toList();
    }
}
