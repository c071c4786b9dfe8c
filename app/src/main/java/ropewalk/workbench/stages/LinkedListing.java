package ropewalk.workbench.stages;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.fxmisc.richtext.CodeArea;
import ropewalk.source.Span;
import ropewalk.viz.draw.Subject;
import ropewalk.workbench.editor.Listing;
import ropewalk.workbench.editor.Syntax;
import ropewalk.workbench.model.CodeModel;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Selection;
import ropewalk.workbench.model.Session;

/** Text that was made from the source. A line leads to its source, and the selection to its lines. */
final class LinkedListing extends StackPane {
    private static final int LINES_ABOVE = 4;

    private final Selection selection;
    private final Derived<CodeModel.Code> code;
    private final ObservableValue<Boolean> showing;
    private final Listing listing;
    private final CodeArea area;
    private List<Integer> marked = List.of();
    private String sought = "";

    LinkedListing(Session session, String id, Derived<CodeModel.Code> code, ObservableValue<Boolean> showing) {
        this.code = code;
        this.showing = showing;
        selection = session.selection();
        listing = new Listing(
                session.workers(),
                code.value().map(CodeModel.Code::text).orElse(""),
                code.value().map(shown -> Syntax.ofFile(shown.name())).orElse(Syntax.JAVA));
        listing.setId(id);
        area = listing.area();
        area.setOnMouseClicked(event -> {
            if (event.isStillSincePress()) {
                pickLine();
            }
        });
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) {
                pickLine();
            }
        });
        area.textProperty().addListener((property, before, now) -> Platform.runLater(this::remark));
        Stream.of(code.value(), selection.highlights(), showing)
                .forEach(input -> input.addListener((property, before, now) -> mark()));
        getChildren().add(listing);
    }

    String text() {
        return listing.text();
    }

    /** Scrolls to some words, unless the user is at work in the listing. */
    void seek(String words) {
        if (!area.isFocused()) {
            listing.seek(words);
        }
    }

    /** Opens the next text at some words. */
    void seekInNext(String words) {
        sought = words;
    }

    private void pickLine() {
        selection.pick(new Subject.Code(code.get()
                .map(shown -> shown.origins().get(area.getCurrentParagraph() + 1))
                .orElse(Span.NONE)));
    }

    /** A new text takes the style of the old one's first line. */
    private void remark() {
        marked = IntStream.rangeClosed(1, area.getParagraphs().size())
                .filter(line -> !area.getParagraph(line - 1).getParagraphStyle().isEmpty())
                .boxed()
                .toList();
        if (!sought.isEmpty() && area.getText().contains(sought)) {
            area.moveTo(area.getText().indexOf(sought));
            area.showParagraphAtTop(area.getCurrentParagraph());
            sought = "";
        }
        mark();
    }

    private void mark() {
        if (!showing.getValue()
                || code.get()
                        .filter(shown -> shown.text().equals(area.getText()))
                        .isEmpty()) {
            return;
        }
        List<Integer> lines =
                code.get().orElseThrow().linesOf(selection.highlights().get().spans());
        if (!lines.equals(marked)) {
            marked.stream()
                    .filter(line -> line <= area.getParagraphs().size())
                    .forEach(line -> area.clearParagraphStyle(line - 1));
            lines.forEach(line -> area.setParagraphStyle(line - 1, List.of("counterpart")));
            marked = lines;
            if (!lines.isEmpty() && !area.isFocused()) {
                area.showParagraphAtTop(Math.max(0, lines.get(0) - 1 - LINES_ABOVE));
            }
        }
    }
}
