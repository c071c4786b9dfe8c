package ropewalk.workbench;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.RunModel;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.stages.Controls;

/** Problems, Input and Output. Folded, it is one line that still shows the first error or the state of the run. */
final class BottomPanel extends BorderPane {
    private enum Page {
        PROBLEMS,
        INPUT,
        OUTPUT
    }

    private final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.PROBLEMS);
    private final BooleanProperty unfolded = new SimpleBooleanProperty();
    private final StackPane pages = new StackPane();
    private final CodeArea input = console("input");
    private final Session session;
    private final Node editor;

    BottomPanel(Session session, Node editor) {
        this.session = session;
        this.editor = editor;
        ToggleButton problems = tab(Page.PROBLEMS, "Problems", problems());
        session.problems()
                .all()
                .subscribe(all -> problems.setText(all.isEmpty() ? "Problems" : "Problems " + all.size()));
        Button generate = Controls.button(
                "Generate input",
                Feather.SHUFFLE,
                "Make input of the shape that the program reads, at the size of the pictures",
                session.run().input()::generate);
        generate.setId("generate");
        generate.getStyleClass().add(Styles.FLAT);
        Button fold = Controls.button("", Feather.CHEVRON_UP, "Show or hide this panel", this::toggle);
        unfolded.subscribe(open -> fold.setRotate(open ? 180 : 0));
        HBox bar = Controls.bar(
                problems,
                tab(Page.INPUT, "Input", input()),
                tab(Page.OUTPUT, "Output", output()),
                status(),
                Controls.spring(),
                generate,
                fold);
        bar.getStyleClass().add("lower");
        resizeByDragging(bar);
        setTop(bar);
        pages.setPrefHeight(session.preferences().number("panel.height", 135, 50, 400));
        pages.prefHeightProperty()
                .subscribe(height -> session.preferences().setNumber("panel.height", height.doubleValue()));
        unfolded.set(session.preferences().flag("panel.shown", false));
        unfolded.subscribe(open -> session.preferences().setFlag("panel.shown", open));
        pages.setMinHeight(0);
        centerProperty().bind(unfolded.map(open -> open ? pages : null));
        session.run().running().addListener((property, before, now) -> unfold(Page.OUTPUT));
        session.run().input().onGenerated(() -> unfold(Page.INPUT));
    }

    void fold() {
        unfolded.set(false);
    }

    void toggle() {
        unfolded.set(!unfolded.get());
    }

    private void unfold(Page shown) {
        page.set(shown);
        unfolded.set(true);
    }

    private ToggleButton tab(Page own, String title, Node content) {
        BooleanBinding showing = page.isEqualTo(own).and(unfolded);
        content.visibleProperty().bind(showing);
        pages.getChildren().add(content);
        ToggleButton tab = Controls.toggle(title, showing, () -> {
            unfolded.set(!showing.get());
            page.set(own);
        });
        tab.setId("show-" + own.name().toLowerCase(Locale.ROOT));
        tab.getStyleClass().add("panel-tab");
        return tab;
    }

    private Node status() {
        Label status = new Label();
        status.setId("status");
        status.getStyleClass().add("status");
        Runnable update = () -> {
            Optional<Diagnostic> error = session.problems().gravest();
            status.setText(
                    error.map(this::describe).orElse(session.run().status().get()));
            status.pseudoClassStateChanged(PseudoClass.getPseudoClass("failed"), error.isPresent());
            status.setCursor(error.isPresent() ? Cursor.HAND : Cursor.DEFAULT);
        };
        session.problems().all().subscribe(all -> update.run());
        session.run().status().subscribe(text -> update.run());
        status.setOnMouseClicked(event -> session.problems().gravest().ifPresent(this::goTo));
        return status;
    }

    private Node problems() {
        ListView<Diagnostic> list = new ListView<>();
        list.getStyleClass().add("problems");
        list.setPlaceholder(Controls.caption("No problems."));
        session.problems().all().subscribe(all -> list.getItems().setAll(all));
        list.setCellFactory(view -> new ProblemCell());
        list.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                list.getSelectionModel().getSelectedItems().forEach(this::goTo);
            }
        });
        return list;
    }

    private void goTo(Diagnostic problem) {
        Span span = problem.span();
        if (span.source().name().equals(RunModel.INPUT)) {
            unfold(Page.INPUT);
            input.moveTo(Math.min(span.start(), input.getLength()));
            input.requestFollowCaret();
            input.requestFocus();
        } else {
            session.selection().reveal(span);
            editor.requestFocus();
        }
    }

    private Node input() {
        Document document = session.document();
        Label empty = Controls.caption("");
        empty.textProperty()
                .bind(document.saved()
                        .map(contents -> contents.longInput() == null
                                ? contents.language().isImperative()
                                        ? "Type a kernel's arguments here in FIBRE, or a main program's input. With nothing here, a kernel runs on generated values."
                                        : "Type the program's arguments here in FIBRE, or generate them."
                                : contents.longInput().getFileName()
                                        + " is too long to show. A run reads it unless you type here."));
        input.setPlaceholder(empty);
        document.input().subscribe(text -> {
            if (!text.equals(input.getText())) {
                input.replaceText(text);
                input.moveTo(0);
                input.showParagraphAtTop(0);
            }
        });
        document.onOpen(() -> input.getUndoManager().forgetHistory());
        input.textProperty()
                .addListener((property, before, now) -> document.input().set(now));
        return new VirtualizedScrollPane<>(input);
    }

    private Node output() {
        CodeArea output = console("output");
        output.setEditable(false);
        output.setWrapText(true);
        output.setUndoManager(null);
        output.setPlaceholder(Controls.caption("The program's results appear here."));
        session.run().output().text().addListener((property, before, now) -> {
            int kept = now.startsWith(before) ? before.length() : 0;
            output.replaceText(kept, output.getLength(), now.substring(kept));
            if (kept == 0) {
                output.showParagraphAtTop(0);
            }
        });
        return new VirtualizedScrollPane<>(output);
    }

    private void resizeByDragging(HBox bar) {
        bar.setOnMouseDragged(event -> {
            if (!event.isStillSincePress()) {
                double height = getScene().getHeight();
                unfolded.set(true);
                pages.setPrefHeight(
                        Math.max(50, Math.min(0.65 * height, height - event.getSceneY() - bar.getHeight() / 2)));
            }
        });
    }

    private static CodeArea console(String id) {
        CodeArea area = new CodeArea();
        area.setId(id);
        area.getStyleClass().add("console");
        return area;
    }

    private String describe(Diagnostic problem) {
        Span span = problem.span();
        if (span.equals(Span.NONE)) {
            return problem.message();
        }
        String file = span.source().name();
        return (file.equals(session.document().saved().get().sourceName()) ? "Line " : file + ", line ") + span.line()
                + ": " + problem.message();
    }

    private final class ProblemCell extends ListCell<Diagnostic> {
        ProblemCell() {
            setPrefWidth(0);
            setWrapText(true);
            setOnMouseClicked(event -> Optional.ofNullable(getItem()).ifPresent(BottomPanel.this::goTo));
        }

        @Override
        protected void updateItem(@Nullable Diagnostic problem, boolean empty) {
            super.updateItem(problem, empty);
            setText(problem == null ? null : describe(problem));
            setGraphic(problem == null ? null : icon(problem.severity()));
        }

        private static Node icon(Diagnostic.Severity severity) {
            FontIcon icon = new FontIcon(
                    switch (severity) {
                        case ERROR -> Feather.X_CIRCLE;
                        case WARNING -> Feather.ALERT_TRIANGLE;
                        case NOTE -> Feather.INFO;
                    });
            icon.getStyleClass().add("severity-" + severity.name().toLowerCase(Locale.ROOT));
            return icon;
        }
    }
}
