package ropewalk.workbench.editor.pane;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.MultiChangeBuilder;
import ropewalk.source.Edit;
import ropewalk.workbench.editor.Gutter;
import ropewalk.workbench.model.Buffer;

/** The text control of one buffer, with its own undo history and scroll position. */
final class Sheet extends VirtualizedScrollPane<CodeArea> {
    private final Buffer buffer;
    private final CodeArea area;

    /** True while one side is being brought up to the other. */
    private boolean copying;

    Sheet(Buffer buffer, Gutter gutter) {
        super(new CodeArea(buffer.text().get()));
        this.buffer = buffer;
        area = getContent();
        area.setId("source");
        area.setAccessibleText("Source text");
        area.setParagraphGraphicFactory(gutter);
        area.setMouseOverTextDelay(Duration.ofMillis(300));
        area.getUndoManager().forgetHistory();
        area.moveTo(buffer.caret());
        area.showParagraphAtTop(area.getCurrentParagraph());
        Stream.<ObservableValue<?>>of(area.textProperty(), area.selectionProperty(), area.caretPositionProperty())
                .forEach(part -> part.addListener((property, before, now) -> copy(this::toBuffer)));
        buffer.text().addListener((property, before, now) -> copy(() -> edit(buffer.editsFrom(before))));
        buffer.selected().addListener((property, before, now) -> copy(() -> select(now)));
    }

    private void copy(Runnable action) {
        if (!copying) {
            copying = true;
            try {
                action.run();
            } finally {
                copying = false;
            }
        }
    }

    /** A jump to a line that is out of sight brings it to the top, so that what follows it can be read. */
    private void select(Buffer.Range range) {
        int before = area.getCurrentParagraph();
        area.selectRange(range.anchor(), range.caret());
        int line = area.getCurrentParagraph();
        if (Math.abs(line - before) > 1
                && !area.getVisibleParagraphs().isEmpty()
                && area.allParToVisibleParIndex(line).isEmpty()) {
            area.showParagraphAtTop(line);
            // Otherwise following the caret would replace this request.
            area.layout();
        }
        area.requestFollowCaret();
    }

    private void toBuffer() {
        buffer.text().set(area.getText());
        int length = area.getLength();
        int caret = Math.min(area.getCaretPosition(), length);
        buffer.selected()
                .set(new Buffer.Range(
                        area.getSelection().getLength() == 0 ? caret : Math.min(area.getAnchor(), length), caret));
    }

    /** One step of undo. */
    private void edit(List<Edit> edits) {
        MultiChangeBuilder<?, ?, ?> change = area.createMultiChange(edits.size());
        for (int i = edits.size() - 1; i >= 0; i--) {
            change.replaceTextAbsolutely(
                    edits.get(i).start(), edits.get(i).end(), edits.get(i).text());
        }
        area.getUndoManager().preventMerge();
        change.commit();
        area.getUndoManager().preventMerge();
        int length = area.getLength();
        Buffer.Range range = buffer.selected().get();
        area.selectRange(Math.min(range.anchor(), length), Math.min(range.caret(), length));
    }
}
