package ropewalk.workbench.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ropewalk.source.Language;

/**
 * New, open, link, save and close. Files are read and written in the background. Neither unsaved work nor a change that
 * another program made on disk is ever lost without asking.
 */
public final class FileCommands {
    /** The key, in the preferences, of the files that were last opened or saved, latest first. */
    public static final String RECENT = "recent";

    private static final int MOST_RECENT = 10;

    /** What came of trying to save. */
    private sealed interface Attempt {}

    private record Written(Document.Contents contents) implements Attempt {}

    private record ChangedOnDisk(Document.Contents contents) implements Attempt {}

    private record WouldReplace(List<Path> files) implements Attempt {}

    private final Document document;
    private final Tabs tabs;
    private final Disk disk;
    private final Course course;
    private final Preferences preferences;
    private final PreprocessorFlags flags;
    private final Prompts prompts;

    public FileCommands(Session session, Prompts prompts) {
        this.document = session.document();
        this.tabs = session.tabs();
        this.disk = session.disk();
        this.course = session.course();
        this.preferences = session.preferences();
        this.flags = session.program().flags();
        this.prompts = prompts;
    }

    public boolean isBusy() {
        return disk.isBusy();
    }

    public void create() {
        document.open(Document.Contents.untitled());
    }

    public void create(Language language) {
        document.open(Document.Contents.untitled(language));
    }

    public void open() {
        prompts.chooseFileToOpen(tabs.active().get().file()).ifPresent(this::open);
    }

    public void open(Sample sample) {
        Document.Contents contents = Document.Contents.of(sample);
        tabs.all().stream()
                .filter(buffer -> buffer.saved().get().equals(contents))
                .findFirst()
                .ifPresentOrElse(tabs::select, () -> document.open(contents));
    }

    /** Opens a program, a lesson or an assignment. */
    public void open(Path file) {
        if (Course.opens(file)) {
            course.open(file);
            return;
        }
        read(file, contents -> {
            show(contents);
            remember(absolute(file));
        });
    }

    /** Opens another file of the document's program. The link is remembered with the main file. */
    public void link() {
        Buffer main = document.buffer();
        prompts.chooseFileToOpen(main.file())
                .ifPresent(file -> read(file, contents -> {
                    if (Stream.concat(Stream.of(main), main.links().stream())
                            .anyMatch(part -> part.name().equals(contents.name()))) {
                        prompts.report("Cannot link " + file, "the program already has a file of that name");
                    } else {
                        link(main, contents);
                        rememberLinks(main);
                    }
                }));
    }

    /** Makes each of the program's files a program of its own again. */
    public void unlink() {
        Buffer main = document.buffer();
        main.links().clear();
        rememberLinks(main);
        tabs.select(tabs.active().get());
    }

    public void save() {
        save(tabs.active().get(), () -> {});
    }

    public void saveAs() {
        saveAs(tabs.active().get(), () -> {});
    }

    public void saveAll() {
        tabs.all().stream()
                .filter(buffer -> buffer.modified().get())
                .toList()
                .forEach(buffer -> save(buffer, () -> {}));
    }

    public void close(Buffer buffer) {
        settle(List.of(buffer), () -> tabs.remove(buffer));
    }

    /** Runs an action once each of the buffers is saved or given up. It does not run if the user cancels or a save fails. */
    void settle(List<Buffer> buffers, Runnable then) {
        List<Buffer> unsaved =
                buffers.stream().filter(buffer -> buffer.modified().get()).toList();
        if (unsaved.isEmpty()) {
            then.run();
            return;
        }
        Buffer first = unsaved.get(0);
        tabs.select(first);
        Prompts.Answer answer = prompts.askAboutUnsaved(first.name());
        if (answer == Prompts.Answer.SAVE) {
            save(first, () -> settle(buffers, then));
        } else if (answer == Prompts.Answer.DISCARD) {
            settle(buffers.stream().filter(buffer -> !buffer.equals(first)).toList(), then);
        }
    }

    /** Opens a file of an earlier launch, if it is still there. */
    void reopen(Path file) {
        disk.queue(() -> () -> Document.Contents.read(file), this::show, cause -> {});
    }

    void compareWithDisk(Buffer buffer) {
        if (buffer.file().isPresent()) {
            disk.queue(
                    () -> {
                        Path file = buffer.file().orElseThrow();
                        return () -> Document.Contents.read(file);
                    },
                    buffer::sawOnDisk,
                    cause -> buffer.sawNothingOnDisk());
        }
    }

    private void read(Path file, Consumer<Document.Contents> then) {
        disk.queue(
                () -> () -> Document.Contents.read(absolute(file)),
                then,
                cause -> prompts.report("Cannot open " + file, Failures.describe(cause)));
    }

    private void show(Document.Contents contents) {
        Path file = requireNonNull(contents.file());
        tabs.holding(file).ifPresentOrElse(tabs::select, () -> {
            document.open(contents);
            Buffer main = document.buffer();
            preferences.paths(linksOf(file)).forEach(other -> read(other, linked -> link(main, linked)));
        });
    }

    private void link(Buffer main, Document.Contents contents) {
        Buffer linked = tabs.holding(requireNonNull(contents.file())).orElseGet(() -> tabs.add(contents));
        linked.links().clear();
        main.links().add(linked);
        tabs.select(tabs.active().get());
    }

    private void save(Buffer buffer, Runnable then) {
        buffer.file().ifPresentOrElse(file -> write(buffer, file, false, then), () -> saveAs(buffer, then));
    }

    private void saveAs(Buffer buffer, Runnable then) {
        prompts.chooseFileToSave(buffer.name(), buffer.file())
                .map(FileCommands::absolute)
                .ifPresent(file -> {
                    if (tabs.holding(file).orElse(buffer).equals(buffer)) {
                        write(buffer, file, false, then);
                    } else {
                        prompts.report("Cannot save " + file, "it is open in another tab");
                    }
                });
    }

    private void write(Buffer buffer, Path file, boolean mayReplace, Runnable then) {
        disk.queue(
                () -> {
                    Snapshot snapshot = buffer.snapshot();
                    return () -> attempt(snapshot, file, mayReplace);
                },
                attempt -> {
                    if (attempt instanceof Written written) {
                        buffer.wasSaved(written.contents());
                        flags.remember();
                        remember(file);
                        tabs.all().stream()
                                .filter(main -> !main.links().isEmpty())
                                .forEach(this::rememberLinks);
                        then.run();
                    } else if (attempt instanceof ChangedOnDisk changed) {
                        buffer.sawOnDisk(changed.contents());
                        if (buffer.notice().get() != Buffer.Notice.CHANGED || prompts.confirmOverwriting(file)) {
                            buffer.keepMine();
                            write(buffer, file, mayReplace, then);
                        }
                    } else if (prompts.confirmReplacing(((WouldReplace) attempt).files())) {
                        write(buffer, file, true, then);
                    }
                },
                cause -> prompts.report("Cannot save " + file, Failures.describe(cause)));
    }

    private static Attempt attempt(Snapshot snapshot, Path file, boolean mayReplace) throws IOException {
        List<Path> unseen = new ArrayList<>(snapshot.unseenFilesReplacedAt(file));
        if (snapshot.isAt(file) && Files.exists(file)) {
            try {
                Document.Contents onDisk = Document.Contents.read(file);
                if (!onDisk.equals(snapshot.saved())) {
                    return new ChangedOnDisk(onDisk);
                }
            } catch (IOException noLongerReadable) {
                unseen.add(0, file);
            }
        }
        return mayReplace || unseen.isEmpty() ? new Written(snapshot.writeTo(file)) : new WouldReplace(unseen);
    }

    private void remember(Path file) {
        preferences.setPaths(
                RECENT,
                Stream.concat(Stream.of(file), preferences.paths(RECENT).stream())
                        .distinct()
                        .limit(MOST_RECENT)
                        .toList());
    }

    private void rememberLinks(Buffer main) {
        main.file()
                .ifPresent(file -> preferences.setPaths(
                        linksOf(file),
                        main.links().stream()
                                .flatMap(linked -> linked.file().stream())
                                .toList()));
    }

    private static String linksOf(Path file) {
        return "links." + file;
    }

    private static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
    }
}
