package ropewalk.workbench.editor;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.event.MouseOverTextEvent;
import org.fxmisc.richtext.model.StyleSpans;
import ropewalk.nest.Nest;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;
import ropewalk.viz.draw.Quantities;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.Session;

/** The editor, bound to the open document. It underlines problems and the selection, and marks nests in its gutter. */
public final class SourceEditor extends BorderPane {
    private final CodeArea area = new CodeArea();
    private final Tooltip problemTip = new Tooltip();
    private final Session session;
    private final Gutter gutter;
    private final Derived<Highlighted> highlighted;

    public SourceEditor(Session session) {
        this.session = session;
        Document document = session.document();
        gutter = new Gutter(session.selection());
        highlighted = new Derived<>(
                session.workers(),
                () -> {
                    String text = document.text().get();
                    Syntax syntax = Syntax.ofFile(document.name());
                    return Optional.of(() -> syntax.highlight(text));
                },
                document.text(),
                document.saved());
        area.setId("source");
        area.setParagraphGraphicFactory(gutter);
        setTop(heading(document));
        setCenter(new VirtualizedScrollPane<>(area));
        load();
        document.onOpen(this::load);
        area.textProperty()
                .addListener((property, before, now) -> document.text().set(now));
        Stream.of(
                        highlighted.value(),
                        session.problems().all(),
                        session.selection().span(),
                        session.program().analysed().value())
                .forEach(input -> input.addListener((property, before, now) -> decorate()));
        session.program().nest().addListener((property, before, now) -> decorate());
        session.selection().onReveal(this::reveal);
        area.setOnMouseClicked(event -> session.selectAt(area.getCaretPosition()));
        explainProblemsOnHover();
    }

    public CodeArea area() {
        return area;
    }

    private static Node heading(Document document) {
        Label name = new Label();
        name.textProperty().bind(document.saved().map(Document.Contents::name));
        name.getStyleClass().add("file-name");
        Label state = new Label();
        state.textProperty()
                .bind(Bindings.when(document.modified()).then("unsaved changes").otherwise(""));
        state.getStyleClass().add(Styles.TEXT_MUTED);
        Label others = new Label();
        others.textProperty()
                .bind(document.otherFiles()
                        .map(files -> files.isEmpty() ? "" : "with " + Quantities.count(files.size(), "linked file")));
        HBox heading = new HBox(name, state, others);
        heading.getStyleClass().add("pane-bar");
        return heading;
    }

    private void load() {
        area.replaceText(session.document().text().get());
        area.getUndoManager().forgetHistory();
        area.moveTo(0);
        area.showParagraphAtTop(0);
        area.scrollXToPixel(0);
    }

    private void decorate() {
        highlighted.get().filter(styled -> styled.text().equals(area.getText())).ifPresent(styled -> {
            List<Diagnostic> problems = currentProblems();
            List<Syntax.Piece> underlines = problems.stream()
                    .map(problem -> underline(
                            problem.span(),
                            "problem-" + problem.severity().name().toLowerCase(Locale.ROOT)))
                    .toList();
            Span selected = session.selection().span().get();
            List<Syntax.Piece> selection = isCurrent(selected)
                    ? List.of(new Syntax.Piece(selected.start(), selected.end(), "picked"))
                    : List.of();
            restyle(styled.overlaid(underlines).overlaid(selection).styles());
            Predicate<Nest> here = nest ->
                    nest.span().source().name().equals(session.document().name());
            gutter.mark(
                    session.program().nests().stream().filter(here).toList(),
                    session.program().nest().getValue().filter(here),
                    problems);
        });
    }

    /** Touches only the lines that differ, as restyling a long file whole would hold up typing. */
    private void restyle(StyleSpans<Collection<String>> styles) {
        int from = -1;
        int to = -1;
        int start = 0;
        for (int line = 0; line < area.getParagraphs().size(); line++) {
            int end = start + area.getParagraphLength(line);
            if (end > start
                    && !styles.subView(start, end).stream()
                            .toList()
                            .equals(area.getStyleSpans(line).stream().toList())) {
                from = from < 0 ? start : from;
                to = end;
            }
            start = end + 1;
        }
        if (from >= 0) {
            area.setStyleSpans(from, styles.subView(from, to));
        }
    }

    private List<Diagnostic> currentProblems() {
        return session.problems().all().getValue().stream()
                .filter(problem -> isCurrent(problem.span()))
                .toList();
    }

    /** At least one character, and no more than the first line. */
    private static Syntax.Piece underline(Span span, String style) {
        int end = Math.min(
                Math.max(span.end(), span.start() + 1),
                span.source().line(span.line()).end());
        return new Syntax.Piece(Math.max(0, Math.min(span.start(), end - 1)), end, style);
    }

    /** A span of an earlier text would mark the wrong characters. */
    private boolean isCurrent(Span span) {
        return !span.equals(Span.NONE) && span.source().text().equals(area.getText());
    }

    private void reveal(Span span) {
        if (span.source().name().equals(session.document().name())) {
            int line = Math.min(span.line(), area.getParagraphs().size()) - 1;
            area.moveTo(line, Math.min(span.column() - 1, area.getParagraphLength(line)));
            area.requestFollowCaret();
        }
    }

    private void explainProblemsOnHover() {
        problemTip.setWrapText(true);
        problemTip.setMaxWidth(460);
        area.setMouseOverTextDelay(Duration.ofMillis(300));
        area.addEventHandler(
                MouseOverTextEvent.MOUSE_OVER_TEXT_BEGIN,
                event -> currentProblems().stream()
                        .filter(problem -> {
                            Syntax.Piece piece = underline(problem.span(), "");
                            return piece.start() <= event.getCharacterIndex()
                                    && event.getCharacterIndex() < piece.end();
                        })
                        .findFirst()
                        .ifPresent(problem -> {
                            problemTip.setText(problem.message());
                            problemTip.show(
                                    area,
                                    event.getScreenPosition().getX(),
                                    event.getScreenPosition().getY() + 12);
                        }));
        area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_END, event -> problemTip.hide());
    }
}
