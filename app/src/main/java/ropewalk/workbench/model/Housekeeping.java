package ropewalk.workbench.model;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;

/** What goes on between the user's commands: watching the open files, keeping drafts and saving the preferences. */
public final class Housekeeping {
    private static final String OPEN = "tabs";
    private static final String ACTIVE = "tabs.active";
    private static final Executor IN_A_SECOND = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

    private final Session session;
    private final FileCommands files;
    private final Prompts prompts;
    private final Tabs tabs;
    private final Drafts drafts;
    private final IntegerProperty rounds = new SimpleIntegerProperty();
    private final Set<String> reported = new HashSet<>();
    private boolean stopped;

    public Housekeeping(Session session, FileCommands files, Prompts prompts) {
        this.session = session;
        this.files = files;
        this.prompts = prompts;
        tabs = session.tabs();
        drafts = new Drafts(session.preferences().draftsFolder());
    }

    /** Opens the tabs of the last launch, and offers back what a crash left unsaved. */
    public void restore() {
        session.preferences()
                .refusal()
                .ifPresent(cause -> session.workers().atHome(() -> prompts.report("Cannot use the settings", cause)));
        Stream.of(OPEN, ACTIVE)
                .flatMap(key -> session.preferences().paths(key).stream())
                .forEach(files::reopen);
        session.disk()
                .queue(
                        () -> drafts::adoptAbandoned,
                        found -> found.forEach(this::offerBack),
                        cause -> reportOnce("Cannot look for unsaved work", cause));
    }

    /** Makes a round every second from now on. */
    public void start() {
        IN_A_SECOND.execute(() -> session.workers().atHome(() -> round(this::start)));
    }

    /** Counts the rounds, for others who watch the disk. */
    public ReadOnlyIntegerProperty rounds() {
        return rounds;
    }

    /** Asks about unsaved work, tidies up, and then runs {@code close} unless the user has thought again. */
    public void quit(Runnable close) {
        files.settle(List.copyOf(tabs.all()), () -> {
            stopped = true;
            store(List::of, close);
        });
    }

    /** Leaves the drafts for the next launch. */
    public void abandon() {
        stopped = true;
        try {
            drafts.release();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void round(Runnable then) {
        if (!stopped) {
            rounds.set(rounds.get() + 1);
            store(
                    () -> tabs.all().stream()
                            .filter(buffer -> !stopped && buffer.modified().get())
                            .map(Buffer::snapshot)
                            .toList(),
                    then);
            List.copyOf(tabs.all()).forEach(files::compareWithDisk);
        }
    }

    private void store(Supplier<List<Snapshot>> unsaved, Runnable then) {
        write("Cannot keep a copy of unsaved work", () -> {}, () -> {
            List<Snapshot> now = unsaved.get();
            return () -> drafts.keep(now);
        });
        write("Cannot save the preferences", then, () -> {
            Preferences preferences = session.preferences();
            preferences.setPaths(
                    OPEN,
                    tabs.all().stream()
                            .flatMap(buffer -> buffer.file().stream())
                            .toList());
            preferences.setPaths(ACTIVE, tabs.active().get().file().stream().toList());
            return preferences.saving();
        });
    }

    private void write(String whatFails, Runnable then, Supplier<Disk.Writing> prepare) {
        session.disk()
                .queue(
                        () -> {
                            Disk.Writing writing = prepare.get();
                            return () -> {
                                writing.run();
                                return true;
                            };
                        },
                        done -> then.run(),
                        cause -> {
                            reportOnce(whatFails, cause);
                            then.run();
                        });
    }

    private void offerBack(Snapshot unsaved) {
        Optional.ofNullable(unsaved.saved().file())
                .flatMap(tabs::holding)
                .filter(open -> !open.modified().get())
                .ifPresentOrElse(tabs::select, () -> session.document().open(unsaved.saved()));
        tabs.active().get().recover(unsaved);
    }

    private void reportOnce(String whatFailed, Throwable cause) {
        if (reported.add(whatFailed)) {
            prompts.report(whatFailed, Failures.describe(cause));
        }
    }
}
