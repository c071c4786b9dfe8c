package ropewalk.workbench.editor;

import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Workers;

/** Highlighted text that can be read and copied but not changed. */
public final class Listing extends StackPane {
    private final CodeArea area = new CodeArea();
    private final Derived<Highlighted> highlighted;
    private String sought = "";

    public Listing(Workers workers, ObservableValue<String> text, Syntax syntax) {
        highlighted = new Derived<>(
                workers,
                () -> {
                    String now = text.getValue();
                    return Optional.of(() -> syntax.highlight(now));
                },
                text);
        highlighted.onValue(this::show);
        area.setEditable(false);
        area.setUndoManager(null);
        area.setParagraphGraphicFactory(LineNumberFactory.get(area));
        getChildren().add(new VirtualizedScrollPane<>(area));
    }

    public String text() {
        return area.getText();
    }

    /** Scrolls to the first line that holds a text, now or as soon as there is one. */
    public void seek(String text) {
        sought = text;
        followSeek();
    }

    private void followSeek() {
        int found = sought.isEmpty() ? -1 : area.getText().indexOf(sought);
        if (found >= 0) {
            sought = "";
            area.moveTo(found);
            area.showParagraphAtTop(area.getCurrentParagraph());
        }
    }

    /** Stays at the same line, so that the effect of a choice can be watched. */
    private void show(Highlighted shown) {
        int top = area.getVisibleParagraphs().isEmpty() ? 0 : area.firstVisibleParToAllParIndex();
        area.replaceText(shown.text());
        area.setStyleSpans(0, shown.styles());
        area.moveTo(0);
        area.showParagraphAtTop(Math.min(top, area.getParagraphs().size() - 1));
        followSeek();
    }
}
