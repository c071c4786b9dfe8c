package ropewalk.workbench.editor.pane;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import ropewalk.nest.Nest;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.workbench.assist.Assistant;
import ropewalk.workbench.assist.Search;
import ropewalk.workbench.editor.Gutter;
import ropewalk.workbench.editor.Highlighted;
import ropewalk.workbench.editor.Syntax;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Judged;
import ropewalk.workbench.model.SameLines;
import ropewalk.workbench.model.Selection;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Tabs;

/** Colours the active text, and marks on it the problems, the selection, matches, pairs and the uses of a name. */
final class Decorator {
    /** Only the lines on show and so many around them are styled, as a long file would hold up typing. */
    private static final int MARGIN_LINES = 100;

    /** Colouring cannot be interrupted, so a long text first waits to see whether more is typed. */
    private static final int CHARACTERS_PER_MILLI_OF_PAUSE = 1000;

    /** Each styled piece on show is a node to build and lay out, so a screen that is dense with them takes several frames. */
    private static final int PIECES_PER_FRAME = 300;

    private final Session session;
    private final Assistant assistant;
    private final Search search;
    private final Gutter gutter;
    private final Supplier<CodeArea> area;
    private final Derived<Highlighted> highlighted;

    private final PauseTransition nextFrame = new PauseTransition(Duration.millis(20));

    private boolean due;

    Decorator(Session session, Assistant assistant, Search search, Gutter gutter, Supplier<CodeArea> area) {
        this.session = session;
        this.assistant = assistant;
        this.search = search;
        this.gutter = gutter;
        this.area = area;
        nextFrame.setOnFinished(event -> decorateSoon());
        Tabs tabs = session.tabs();
        highlighted = new Derived<>(
                session.workers(),
                () -> {
                    String text = tabs.active().get().text().get();
                    Syntax syntax = Syntax.ofFile(tabs.active().get().name());
                    return Optional.of(() -> {
                        Thread.sleep(text.length() / CHARACTERS_PER_MILLI_OF_PAUSE);
                        return syntax.highlight(text);
                    });
                },
                tabs.text(),
                tabs.active().flatMap(Buffer::saved));
        List<ObservableValue<?>> inputs = List.of(
                highlighted.value(),
                tabs.active(),
                tabs.active().flatMap(Buffer::selected),
                assistant.reading().value(),
                search.matches(),
                session.problems().all(),
                session.selection().span(),
                session.selection().highlights(),
                session.program().analysed().value(),
                session.program().nest(),
                assistant.glossary().value(),
                session.regions().region(),
                session.regions().judged().value(),
                session.selection().culprits());
        inputs.forEach(input -> input.addListener((property, before, now) -> decorateSoon()));
    }

    /** Not at once, as the text control may be in the middle of a change. */
    void decorateSoon() {
        if (!due && nextFrame.getStatus() != Animation.Status.RUNNING) {
            due = true;
            session.workers().atHome(() -> {
                due = false;
                highlighted
                        .get()
                        .filter(styled -> styled.text().equals(area.get().getText()))
                        .ifPresent(this::decorate);
            });
        }
    }

    private void decorate(Highlighted plain) {
        List<Diagnostic> problems = assistant.problems();
        List<Span> uses = search.open().get() ? List.of() : assistant.occurrences();
        Selection selection = session.selection();
        List<Span> picked =
                here(Stream.concat(Stream.of(selection.span().get()), selection.highlights().get().spans().stream()));
        restyle(
                plain,
                List.of(
                        pieces(uses.size() > 1 ? uses : List.of(), "occurrence"),
                        pieces(assistant.pairs(), "paired"),
                        search.matches().getValue().stream()
                                .map(match -> new Syntax.Piece(match.start(), match.end(), "match"))
                                .toList(),
                        pieces(picked, "picked"),
                        pieces(here(selection.culprits().get().stream()), "culprit"),
                        problems.stream()
                                .map(problem -> piece(
                                        Assistant.underlined(problem),
                                        "problem-" + problem.severity().name().toLowerCase(Locale.ROOT)))
                                .toList()));
        Buffer buffer = session.tabs().active().get();
        Optional<Nest> chosen = session.program().nest().getValue();
        session.regions()
                .judged()
                .get()
                .ifPresentOrElse(
                        judged -> gutter.mark(
                                judged.written(),
                                placesIn(buffer, judged),
                                session.regions()
                                        .region()
                                        .getValue()
                                        .map(region -> region.scop().id())
                                        .orElse(""),
                                problems),
                        () -> gutter.mark(
                                session.program().nests().stream()
                                        .filter(nest -> buffer.isHomeOf(nest.span()))
                                        .map(nest -> new Gutter.Bar(
                                                nest.id(), nest.span(), chosen.equals(Optional.of(nest))))
                                        .toList(),
                                problems));
    }

    /** While the text has errors, the marks of its last good version follow their lines. */
    private static Function<Span, Optional<Span>> placesIn(Buffer buffer, Judged judged) {
        Source now = buffer.source();
        Optional<SameLines> lines = judged.written().sources().stream()
                .filter(source -> source.name().equals(now.name()))
                .findFirst()
                .map(source -> new SameLines(source, now));
        return span -> lines.filter(any -> buffer.isHomeOf(span)).flatMap(same -> same.of(span));
    }

    private List<Span> here(Stream<Span> spans) {
        return spans.flatMap(span -> session.regions().asWritten(span).stream())
                .filter(assistant::isCurrent)
                .toList();
    }

    private static List<Syntax.Piece> pieces(List<Span> spans, String style) {
        return spans.stream().map(span -> piece(span, style)).toList();
    }

    private static Syntax.Piece piece(Span span, String style) {
        return new Syntax.Piece(span.start(), span.end(), style);
    }

    /** Touches only the lines that differ, and neighbours in one go, as each change has the control rebuild its model. */
    private void restyle(Highlighted plain, List<List<Syntax.Piece>> layers) {
        CodeArea text = area.get();
        int shown = text.getVisibleParagraphs().size();
        int top = shown == 0 ? text.getCurrentParagraph() : text.firstVisibleParToAllParIndex();
        int first = Math.max(0, top - MARGIN_LINES);
        int last = Math.min(text.getParagraphs().size() - 1, top + shown + MARGIN_LINES);
        int offset = text.getAbsolutePosition(first, 0);
        StyleSpans<Collection<String>> styles =
                plain.overlaid(offset, text.getAbsolutePosition(last, text.getParagraphLength(last)), layers);
        int start = 0;
        int differsFrom = -1;
        int pieces = 0;
        for (int line = first; line <= last && pieces < PIECES_PER_FRAME; line++) {
            int end = start + text.getParagraphLength(line);
            if (end > start) {
                StyleSpans<Collection<String>> wanted = styles.subView(start, end);
                boolean same = wanted.stream()
                        .toList()
                        .equals(text.getStyleSpans(line).stream().toList());
                if (!same && line >= top && line < top + shown) {
                    pieces += wanted.getSpanCount();
                }
                if (!same && differsFrom < 0) {
                    differsFrom = start;
                } else if (same && differsFrom >= 0) {
                    text.setStyleSpans(offset + differsFrom, styles.subView(differsFrom, start - 1));
                    differsFrom = -1;
                }
            }
            start = end + 1;
        }
        if (pieces >= PIECES_PER_FRAME) {
            nextFrame.playFromStart();
        }
        if (differsFrom >= 0) {
            text.setStyleSpans(offset + differsFrom, styles.subView(differsFrom, start - 1));
        }
    }
}
