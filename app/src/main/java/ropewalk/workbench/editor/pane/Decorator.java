package ropewalk.workbench.editor.pane;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.IndexRange;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import ropewalk.nest.Nest;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;
import ropewalk.workbench.assist.Assistant;
import ropewalk.workbench.assist.Search;
import ropewalk.workbench.editor.Highlighted;
import ropewalk.workbench.editor.Syntax;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Tabs;

/** Colours the active text, and marks on it the problems, the selection, matches, pairs and the uses of a name. */
final class Decorator {
    /** Marking more than this at once would hold up typing. */
    private static final int MOST_MARKS = 1000;

    private static final int MOST_RUNS = 20;

    /** Changed lines with fewer characters than this between them are restyled together. */
    private static final int NEAR = 400;

    private final Session session;
    private final Assistant assistant;
    private final Search search;
    private final Gutter gutter;
    private final Supplier<CodeArea> area;
    private final Derived<Highlighted> highlighted;

    private boolean due;

    Decorator(Session session, Assistant assistant, Search search, Gutter gutter, Supplier<CodeArea> area) {
        this.session = session;
        this.assistant = assistant;
        this.search = search;
        this.gutter = gutter;
        this.area = area;
        Tabs tabs = session.tabs();
        highlighted = new Derived<>(
                session.workers(),
                () -> {
                    String text = tabs.active().get().text().get();
                    Syntax syntax = Syntax.ofFile(tabs.active().get().name());
                    return Optional.of(() -> syntax.highlight(text));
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
                session.program().nest());
        inputs.forEach(input -> input.addListener((property, before, now) -> decorateSoon()));
    }

    /** Not at once, as the text control may be in the middle of a change. */
    private void decorateSoon() {
        if (!due) {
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
        restyle(plain.overlaid(pieces(uses.size() > 1 ? uses : List.of(), "occurrence"))
                .overlaid(pieces(assistant.pairs(), "paired"))
                .overlaid(search.matches().getValue().stream()
                        .limit(MOST_MARKS)
                        .map(match -> new Syntax.Piece(match.start(), match.end(), "match"))
                        .toList())
                .overlaid(pieces(
                        Stream.concat(
                                        Stream.of(session.selection().span().get()),
                                        session.selection().highlights().get().spans().stream())
                                .filter(assistant::isCurrent)
                                .toList(),
                        "picked"))
                .overlaid(problems.stream()
                        .map(problem -> piece(
                                Assistant.underlined(problem),
                                "problem-" + problem.severity().name().toLowerCase(Locale.ROOT)))
                        .toList())
                .styles());
        Predicate<Nest> here = nest ->
                nest.span().source().name().equals(session.tabs().active().get().name());
        gutter.mark(
                session.program().nests().stream().filter(here).toList(),
                session.program().nest().getValue().filter(here),
                problems);
    }

    private static List<Syntax.Piece> pieces(List<Span> spans, String style) {
        return spans.stream().limit(MOST_MARKS).map(span -> piece(span, style)).toList();
    }

    private static Syntax.Piece piece(Span span, String style) {
        return new Syntax.Piece(span.start(), span.end(), style);
    }

    /** Touches only the runs of lines that differ, as restyling a long file whole would hold up typing. */
    private void restyle(StyleSpans<Collection<String>> styles) {
        CodeArea text = area.get();
        List<IndexRange> runs = new ArrayList<>();
        int start = 0;
        for (int line = 0; line < text.getParagraphs().size(); line++) {
            int end = start + text.getParagraphLength(line);
            if (end > start
                    && !styles.subView(start, end).stream()
                            .toList()
                            .equals(text.getStyleSpans(line).stream().toList())) {
                boolean joins = !runs.isEmpty()
                        && (runs.size() > MOST_RUNS
                                || start - runs.get(runs.size() - 1).getEnd() < NEAR);
                runs.add(new IndexRange(joins ? runs.remove(runs.size() - 1).getStart() : start, end));
            }
            start = end + 1;
        }
        runs.forEach(run -> text.setStyleSpans(run.getStart(), styles.subView(run.getStart(), run.getEnd())));
    }
}
