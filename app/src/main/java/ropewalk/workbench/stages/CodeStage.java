package ropewalk.workbench.stages;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.workbench.editor.Listing;
import ropewalk.workbench.editor.Syntax;
import ropewalk.workbench.model.CodeModel;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;

/** The Java or the C that every rank runs. A line leads to its source, and the selection to its lines. */
final class CodeStage extends StagePane {
    private static final int LINES_ABOVE = 4;

    private final CodeModel model;
    private final CodeArea area;
    private List<Integer> marked = List.of();

    /** The nest's heading, to which another kind of code is opened. */
    private String sought = "";

    CodeStage(Session session) {
        super(session, Phase.CODE);
        model = new CodeModel(session, showing);
        Listing listing = new Listing(
                session.workers(),
                model.code().value().map(CodeModel.Code::text).orElse(""),
                Syntax.JAVA);
        listing.setId("code");
        area = (CodeArea) listing.lookup(".code-area");
        ObservableValue<String> heading = session.program()
                .nest()
                .map(nest -> nest.map(shown -> " " + shown.id() + ", line").orElse(""));
        heading.subscribe(text -> {
            if (!area.isFocused()) {
                listing.seek(text);
            }
        });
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
        Stream.of(model.code().value(), session.selection().highlights(), showing)
                .forEach(input -> input.addListener((property, before, now) -> mark()));
        model.code()
                .value()
                .map(code -> List.of(code.name(), model.plain().get()))
                .addListener((property, before, now) -> {
                    sought = heading.getValue();
                });
        Label name = new Label();
        name.getStyleClass().add("file-name");
        name.textProperty().bind(model.code().value().map(CodeModel.Code::name));
        Label words = Controls.caption("Every rank runs this, at any size. Click a line for its source.");
        words.setMinWidth(0);
        name.setMinWidth(USE_PREF_SIZE);
        Button copy = Controls.button(
                "",
                Feather.COPY,
                "Copy all of the code",
                () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, listing.text())));
        setTop(Controls.bar(
                Controls.either("Java", "C", model.inC()),
                Controls.either("Optimised", "Plain", model.plain()),
                name,
                words,
                Controls.spring(),
                copy));
        setContent(listing);
        explain(model.code(), () -> "");
    }

    private void pickLine() {
        model.pick(area.getCurrentParagraph() + 1);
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
        if (!showing.get()
                || model.code()
                        .get()
                        .filter(code -> code.text().equals(area.getText()))
                        .isEmpty()) {
            return;
        }
        List<Integer> lines = model.selectedLines();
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
