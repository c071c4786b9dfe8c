package ropewalk.workbench.editor;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Workers;

/** Highlighted text that can be read and copied but not changed. */
public final class Listing extends StackPane {
    private static final int LINES_ABOVE = 4;

    private final CodeArea area = new CodeArea();
    private final Derived<Highlighted> highlighted;
    private String sought = "";
    private int soughtLine;
    private Function<String, List<List<Syntax.Piece>>> layers = any -> List.of();

    public Listing(Workers workers, ObservableValue<String> text, Syntax syntax) {
        this(workers, text, new SimpleObjectProperty<>(syntax));
    }

    public Listing(Workers workers, ObservableValue<String> text, ObservableValue<Syntax> syntax) {
        highlighted = new Derived<>(
                workers,
                () -> {
                    String now = text.getValue();
                    Syntax language = syntax.getValue();
                    return Optional.of(() -> language.highlight(now));
                },
                text,
                syntax);
        highlighted.onValue(this::show);
        area.setEditable(false);
        area.setUndoManager(null);
        area.setParagraphGraphicFactory(LineNumberFactory.get(area));
        getChildren().add(new VirtualizedScrollPane<>(area));
    }

    public String text() {
        return area.getText();
    }

    public CodeArea area() {
        return area;
    }

    /** Adds styles to the colours, now and later. The function is given the text that is on show. */
    public void overlay(Function<String, List<List<Syntax.Piece>>> others) {
        layers = others;
        highlighted.get().ifPresent(this::restyle);
    }

    private void restyle(Highlighted shown) {
        area.setStyleSpans(
                0,
                shown.text().isEmpty()
                        ? shown.styles()
                        : shown.overlaid(0, shown.text().length(), layers.apply(shown.text())));
    }

    /** Scrolls to the first line that holds a text, now or as soon as there is one. */
    public void seek(String text) {
        sought = text;
        followSeek();
    }

    /** Scrolls to a line, counted from 1, if it is out of sight; now or as soon as there is a text. */
    public void keepInSight(int line) {
        soughtLine = line;
        followSeek();
    }

    private void followSeek() {
        if (soughtLine > 0 && area.getLength() > 0) {
            int paragraph = Math.min(soughtLine, area.getParagraphs().size()) - 1;
            soughtLine = 0;
            if (area.getVisibleParagraphs().isEmpty()
                    || area.allParToVisibleParIndex(paragraph).isEmpty()) {
                area.showParagraphAtTop(Math.max(0, paragraph - LINES_ABOVE));
            }
        }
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
        restyle(shown);
        area.moveTo(0);
        area.showParagraphAtTop(Math.min(top, area.getParagraphs().size() - 1));
        followSeek();
    }
}
