package ropewalk.workbench.assist;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.source.Edit;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Tabs;

/** Find and replace in the active buffer. A command waits until the matches have caught up with the typing. */
public final class Search {
    private final Tabs tabs;
    private final ObservableValue<Buffer.Range> selected;
    private final BooleanProperty open = new SimpleBooleanProperty();
    private final StringProperty sought = new SimpleStringProperty("");
    private final StringProperty replacement = new SimpleStringProperty("");
    private final BooleanProperty matchCase = new SimpleBooleanProperty();
    private final BooleanProperty wholeWords = new SimpleBooleanProperty();
    private final BooleanProperty pattern = new SimpleBooleanProperty();
    private final Derived<Query.Found> found;
    private final ObservableValue<List<Edit>> matches;
    private final ObservableValue<String> status;
    private final Deque<Runnable> waiting = new ArrayDeque<>();

    public Search(Session session) {
        tabs = session.tabs();
        selected = tabs.active().flatMap(Buffer::selected);
        found = new Derived<>(
                session.workers(),
                this::finding,
                tabs.text(),
                open,
                sought,
                replacement,
                matchCase,
                wholeWords,
                pattern);
        matches =
                Bindings.createObjectBinding(() -> found.busy().get() ? List.of() : all(), found.value(), found.busy());
        status = Bindings.createStringBinding(this::describe, found.value(), selected);
        found.busy().addListener((property, before, busy) -> session.workers().atHome(this::proceed));
        Stream.<ObservableValue<?>>of(sought, matchCase, wholeWords, pattern)
                .forEach(part ->
                        part.addListener((property, before, now) -> whenFound(() -> selectFrom(range().start()))));
    }

    public BooleanProperty open() {
        return open;
    }

    public StringProperty sought() {
        return sought;
    }

    public StringProperty replacement() {
        return replacement;
    }

    public BooleanProperty matchCase() {
        return matchCase;
    }

    public BooleanProperty wholeWords() {
        return wholeWords;
    }

    /** Whether the sought text is a regular expression. */
    public BooleanProperty pattern() {
        return pattern;
    }

    /** Empty while they are out of date. */
    public ObservableValue<List<Edit>> matches() {
        return matches;
    }

    /** Such as "2 of 7". */
    public ObservableValue<String> status() {
        return status;
    }

    public boolean isBusy() {
        return found.busy().get() || !waiting.isEmpty();
    }

    /** Opens the search, for the selected text if that is part of one line. */
    public void begin() {
        String words = buffer().text().get().substring(range().start(), range().end());
        boolean isMatch = selectedMatch().isPresent();
        open.set(true);
        if (!isMatch && !words.isEmpty() && !words.contains("\n")) {
            pattern.set(false);
            sought.set(words);
        }
    }

    public void next() {
        whenFound(
                () -> selectFrom(selectedMatch().map(match -> match.start() + 1).orElse(range().start())));
    }

    public void previous() {
        whenFound(() -> Stream.concat(all().stream(), all().stream().filter(match -> match.start() < range().start()))
                .reduce((earlier, later) -> later)
                .ifPresent(this::select));
    }

    /** Replaces the selected match, if one is selected, and goes to the next. */
    public void replace() {
        whenFound(() -> {
            selectedMatch().ifPresent(match -> {
                buffer().edit(List.of(match));
                buffer().moveTo(match.start() + match.text().length());
            });
            waiting.addFirst(() -> selectFrom(range().start()));
        });
    }

    public void replaceAll() {
        whenFound(() -> buffer().edit(all()));
    }

    private void whenFound(Runnable command) {
        open.set(true);
        waiting.add(command);
        proceed();
    }

    private void proceed() {
        while (!found.busy().get() && !waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    private void selectFrom(int offset) {
        Stream.concat(all().stream().filter(match -> match.start() >= offset), all().stream())
                .findFirst()
                .ifPresent(this::select);
    }

    private void select(Edit match) {
        buffer().selected().set(new Buffer.Range(match.start(), match.end()));
    }

    private Optional<Edit> selectedMatch() {
        return all().stream()
                .filter(match -> match.start() == range().start() && match.end() == range().end())
                .findFirst();
    }

    private List<Edit> all() {
        return found.get()
                .filter(now -> found.failure().get() == null)
                .map(Query.Found::matches)
                .orElse(List.of());
    }

    private String describe() {
        if (all().isEmpty()) {
            return found.get()
                    .map(Query.Found::fault)
                    .filter(fault -> !fault.isEmpty())
                    .orElse(sought.get().isEmpty() ? "" : "None");
        }
        return selectedMatch()
                .map(match -> (all().indexOf(match) + 1) + " of " + all().size())
                .orElse(all().size() + " found");
    }

    private Optional<Callable<Query.Found>> finding() {
        Query query = new Query(sought.get(), replacement.get(), matchCase.get(), wholeWords.get(), pattern.get());
        String text = buffer().text().get();
        return open.get() ? Optional.of(() -> query.in(text)) : Optional.empty();
    }

    private Buffer.Range range() {
        return selected.getValue();
    }

    private Buffer buffer() {
        return tabs.active().get();
    }
}
