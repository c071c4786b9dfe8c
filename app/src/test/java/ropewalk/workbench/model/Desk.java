package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;

/** The models of one launch, on the test's own thread. Closing it is as a crash: nothing is tidied. */
public final class Desk implements AutoCloseable {
    public final Session session;
    final ScriptedPrompts prompts = new ScriptedPrompts();
    final FileCommands files;
    final Housekeeping housekeeping;
    private final HomeThread home = new HomeThread();

    public Desk(Path settings) {
        session = new Session(
                new Workers(home),
                new Preferences(settings.resolve("preferences")),
                new Launcher(new ProgramCache(settings.resolve("cache"))));
        files = new FileCommands(session, prompts);
        housekeeping = new Housekeeping(session, files, prompts);
        housekeeping.restore();
        settle();
    }

    public Buffer open(Path file) {
        files.open(file);
        settle();
        return session.tabs().active().get();
    }

    public void link(Path file) {
        prompts.file = Optional.of(file);
        files.link();
        settle();
    }

    public void runUntil(BooleanSupplier done) {
        home.runUntil(done);
    }

    void settle() {
        runUntil(() -> !files.isBusy());
    }

    void round() {
        housekeeping.round(() -> {});
        settle();
    }

    @Override
    public void close() {
        session.close();
        housekeeping.abandon();
    }
}
