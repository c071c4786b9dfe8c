package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import ropewalk.source.Edit;
import ropewalk.source.Language;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** What one tab holds: a file's text with its input and plan, the selected text, and the files linked to it. */
public final class Buffer {
    /** The selected text. It is empty where there is only a caret. */
    public record Range(int anchor, int caret) {
        public int start() {
            return Math.min(anchor, caret);
        }

        public int end() {
            return Math.max(anchor, caret);
        }
    }

    /** Something about the buffer that the user should settle. */
    public enum Notice {
        NONE,
        /** The file has changed on disk, and so has the buffer. */
        CHANGED,
        /** The file is gone from the disk, or can no longer be read. */
        GONE,
        /** The text is what a workbench that did not close properly had left unsaved. */
        RECOVERED
    }

    private final ObjectProperty<Document.Contents> saved = new SimpleObjectProperty<>();
    private final StringProperty text = new SimpleStringProperty("");
    private final StringProperty input = new SimpleStringProperty("");
    private final StringProperty plan = new SimpleStringProperty("");
    private final ObjectProperty<Range> selected = new SimpleObjectProperty<>(new Range(0, 0));
    private final ObjectProperty<Notice> notice = new SimpleObjectProperty<>(Notice.NONE);
    private final ObservableList<Buffer> links =
            FXCollections.observableArrayList(linked -> new Observable[] {linked.text, linked.saved});
    private final BooleanBinding modified = Bindings.createBooleanBinding(
            () -> snapshot().isModified() || notice.get() == Notice.GONE, saved, text, input, plan, notice);
    private Document.Contents onDisk;
    private List<Edit> editsUnderWay = List.of();

    Buffer(Document.Contents contents) {
        onDisk = contents;
        become(Snapshot.of(contents));
        text.addListener((property, before, now) -> {
            if (editsUnderWay.isEmpty() && selected.get().end() > now.length()) {
                moveTo(selected.get().caret());
            }
        });
    }

    public String name() {
        return saved.get().name();
    }

    /** Empty for a sample or a new program. */
    public Optional<Path> file() {
        return Optional.ofNullable(saved.get().file());
    }

    public ReadOnlyObjectProperty<Document.Contents> saved() {
        return saved;
    }

    public StringProperty text() {
        return text;
    }

    public boolean isSisal() {
        return language() == Language.SISAL;
    }

    public Language language() {
        return saved.get().language();
    }

    /** Whether a span lies in this buffer's file, in whatever version. */
    public boolean isHomeOf(Span span) {
        return span.source().name().equals(saved.get().sourceName());
    }

    public Source source() {
        return new Source(saved.get().sourceName(), text.get());
    }

    public ObjectProperty<Range> selected() {
        return selected;
    }

    public int caret() {
        return Math.min(selected.get().caret(), text.get().length());
    }

    public void moveTo(int offset) {
        int caret = Math.min(offset, text.get().length());
        selected.set(new Range(caret, caret));
    }

    public BooleanBinding modified() {
        return modified;
    }

    public ReadOnlyObjectProperty<Notice> notice() {
        return notice;
    }

    /** Changes the text in one step, and keeps the selection on the same words. */
    public void edit(List<Edit> edits) {
        Range range = selected.get();
        editsUnderWay = edits;
        text.set(Edit.apply(text.get(), edits));
        editsUnderWay = List.of();
        selected.set(new Range(Edit.move(range.anchor(), edits), Edit.move(range.caret(), edits)));
    }

    /** For a listener of the text: the edits that lead to it from the text before. */
    public List<Edit> editsFrom(String before) {
        return editsUnderWay.isEmpty() ? List.of(Edit.between(before, text.get())) : editsUnderWay;
    }

    /** Settles the notice in favour of the buffer. The next save replaces the file without asking. */
    public void keepMine() {
        become(snapshot().following(onDisk));
    }

    /** Settles the notice in favour of the file. */
    public void revert() {
        become(Snapshot.of(onDisk));
    }

    StringProperty input() {
        return input;
    }

    StringProperty plan() {
        return plan;
    }

    /** The other files of the program whose main file this is. */
    ObservableList<Buffer> links() {
        return links;
    }

    Snapshot snapshot() {
        return new Snapshot(saved.get(), text.get(), input.get(), plan.get());
    }

    void recover(Snapshot unsaved) {
        onDisk = unsaved.saved();
        become(unsaved);
        notice.set(Notice.RECOVERED);
    }

    /** The texts may have been edited again while they were written. */
    void wasSaved(Document.Contents contents) {
        onDisk = contents;
        saved.set(contents);
        notice.set(Notice.NONE);
    }

    /** Follows the disk, unless that would lose an edit. */
    void sawOnDisk(Document.Contents disk) {
        onDisk = disk;
        if (snapshot().conflictsWith(disk)) {
            notice.set(Notice.CHANGED);
        } else if (notice.get() == Notice.CHANGED || notice.get() == Notice.GONE || !disk.equals(saved.get())) {
            keepMine();
        }
    }

    void sawNothingOnDisk() {
        notice.set(Notice.GONE);
    }

    private void become(Snapshot snapshot) {
        saved.set(snapshot.saved());
        text.set(snapshot.text());
        input.set(snapshot.input());
        plan.set(snapshot.plan());
        notice.set(Notice.NONE);
    }
}
