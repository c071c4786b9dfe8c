package ropewalk.workbench.assist;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import ropewalk.sisal.assist.Completion;
import ropewalk.source.Edit;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Tabs;
import ropewalk.workbench.model.Workers;

/** The list of completions. It is worked out once for each word, in the background, and narrowed as the word grows. */
public final class Completer {
    private final Session session;
    private final Tabs tabs;
    private final Workers workers;
    private final ObjectProperty<List<Completion.Proposal>> shown = new SimpleObjectProperty<>(List.of());
    private final IntegerProperty chosen = new SimpleIntegerProperty();

    /** The text before the word that is being completed, if one is. */
    private Optional<String> before = Optional.empty();

    private Optional<Completion> completion = Optional.empty();
    private Runnable cancel = () -> {};

    public Completer(Session session) {
        this.session = session;
        tabs = session.tabs();
        workers = session.workers();
        tabs.active().addListener((property, was, now) -> close());
        tabs.active().flatMap(Buffer::selected).addListener((property, was, now) -> narrow());
    }

    /** Empty while the list is closed. */
    public ReadOnlyObjectProperty<List<Completion.Proposal>> shown() {
        return shown;
    }

    /** The place in the list of the proposal that would be accepted. */
    public IntegerProperty chosen() {
        return chosen;
    }

    public int wordStart() {
        return Completion.wordStart(buffer().text().get(), buffer().caret());
    }

    /** Opens the list for the word at the caret. */
    public void request() {
        close();
        Optional<Callable<Glossary>> imperative = Assistant.glossing(session);
        if (buffer().isSisal() || imperative.isPresent()) {
            String text = buffer().text().get();
            int caret = buffer().caret();
            before = Optional.of(text.substring(0, wordStart()));
            cancel = workers.submit(
                    () -> imperative.isPresent()
                            ? imperative.get().call().completionAt(caret)
                            : Completion.at(text, caret),
                    found -> {
                        completion = Optional.of(found);
                        narrow();
                    },
                    cause -> {
                        throw new IllegalStateException(cause);
                    });
        }
    }

    /** After a character has been typed: opens the list in a word or after a full stop. */
    public void typed() {
        if (before.isEmpty() && (!word().isEmpty() || buffer().text().get().startsWith(".", buffer().caret() - 1))) {
            request();
        }
    }

    public void step(int places) {
        chosen.set(Math.floorMod(chosen.get() + places, shown.get().size()));
    }

    /** Puts the chosen proposal in place of what has been typed, and tells whether that changed anything. */
    public boolean accept() {
        String proposal = shown.get().get(chosen.get()).text();
        boolean changes = !proposal.equalsIgnoreCase(word());
        close();
        if (changes) {
            buffer().edit(List.of(new Edit(wordStart(), buffer().caret(), proposal)));
        }
        return changes;
    }

    public void close() {
        cancel.run();
        before = Optional.empty();
        completion = Optional.empty();
        shown.set(List.of());
    }

    private void narrow() {
        Buffer.Range range = buffer().selected().get();
        if (range.start() < range.end()
                || before.filter(text -> text.length() == wordStart()
                                && buffer().text().get().startsWith(text))
                        .isEmpty()) {
            close();
        } else {
            chosen.set(0);
            shown.set(completion.map(all -> all.matching(word())).orElse(List.of()));
        }
    }

    private String word() {
        return buffer().text().get().substring(wordStart(), buffer().caret());
    }

    private Buffer buffer() {
        return tabs.active().get();
    }
}
