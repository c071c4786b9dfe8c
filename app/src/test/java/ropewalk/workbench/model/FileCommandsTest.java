package ropewalk.workbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.source.Source;
import ropewalk.testing.OutsideProgram;
import ropewalk.viz.draw.Theme;

class FileCommandsTest {
    private Desk desk;
    private Document document;
    private ScriptedPrompts prompts;
    private FileCommands files;

    @TempDir
    Path folder;

    @TempDir
    Path settings;

    @BeforeEach
    void launch() {
        desk = new Desk(settings);
        document = desk.session.document();
        prompts = desk.prompts;
        files = desk.files;
    }

    @AfterEach
    void crash() {
        desk.close();
    }

    private void relaunch() {
        crash();
        launch();
    }

    @Test
    void savingKeepsLineEndsAndTheByteOrderMark() throws IOException {
        Path file = Files.writeString(folder.resolve("a.sis"), "\uFEFF% café\r\ndefine main");
        files.open(file);
        desk.settle();
        assertThat(document.text().get()).isEqualTo("% café\ndefine main");
        assertThat(document.modified().get()).isFalse();

        document.text().set("% café\n\ndefine main");
        files.save();
        desk.settle();

        assertThat(Files.readString(file)).isEqualTo("\uFEFF% café\r\n\r\ndefine main");
        assertThat(folder.toFile().list()).containsExactly("a.sis");
        assertThat(document.modified().get()).isFalse();
    }

    @Test
    void savingGoesThroughALinkAndKeepsPermissions() throws IOException {
        OutsideProgram.require(
                "A POSIX file system",
                folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Path file = Files.writeString(folder.resolve("a.sis"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        files.open(Files.createSymbolicLink(folder.resolve("link.sis"), file));
        desk.settle();
        document.text().set("new");
        files.save();
        desk.settle();

        assertThat(file).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw----");
    }

    @Test
    void unsavedWorkStaysUnlessItIsSavedOrGivenUp() {
        files.create();
        document.text().set("mine");
        closeTab();
        prompts.answer = Prompts.Answer.SAVE;
        closeTab();
        prompts.file = Optional.of(folder.resolve("absent/a.sis"));
        closeTab();
        assertThat(document.text().get()).isEqualTo("mine");
        assertThat(prompts.heard).endsWith("unsaved untitled.sis", "there is no such file or folder");

        prompts.answer = Prompts.Answer.DISCARD;
        closeTab();
        assertThat(document.text().get()).startsWith("define main");
    }

    @Test
    void aSampleIsSavedAsACopyWithItsInputAndPlan() throws IOException {
        Sample sample = Sample.bundled().get(0);
        files.open(sample);
        desk.settle();
        document.text().set("% mine\n" + sample.text());
        document.plan().set("format = 1\n");
        prompts.file = Optional.of(folder.resolve("copy.sis"));
        files.save();
        desk.settle();

        assertThat(Sample.bundled()).contains(sample);
        Document.Contents copy = Document.Contents.read(folder.resolve("copy.sis"));
        assertThat(copy.source().text()).startsWith("% mine");
        assertThat(copy.input().text()).isNotEmpty().isEqualTo(sample.input());
        assertThat(folder.resolve("copy.plan.toml")).hasContent("format = 1");
    }

    @Test
    void anotherProgramsInputIsNotReplacedWithoutAsking() throws IOException {
        Path input = Files.writeString(folder.resolve("b.in"), "precious");
        files.create();
        prompts.file = Optional.of(folder.resolve("b.sis"));

        files.saveAs();
        desk.settle();
        assertThat(prompts.heard).containsExactly("replace [b.in]");
        assertThat(input).hasContent("precious");
    }

    @Test
    void aFileThatIsNotTextLeavesTheDocumentAlone() throws IOException {
        files.create();
        files.open(Files.write(folder.resolve("a.sis"), new byte[] {(byte) 0xFF, (byte) 0xFE}));
        desk.settle();

        assertThat(prompts.heard).containsExactly("it is not UTF-8 text");
        assertThat(document.name()).isEqualTo("untitled.sis");
    }

    @Test
    void eachTabKeepsItsOwnTextsAndAnUntouchedSampleGivesWay() throws IOException {
        Buffer a = open("a.sis", "a");
        document.text().set("a edited");
        document.input().set("1");
        Buffer b = open("b.sis", "b");
        assertThat(List.of(document.text().get(), document.input().get())).containsExactly("b", "");

        files.open(folder.resolve("./a.sis"));
        desk.settle();
        assertThat(desk.session.tabs().all()).containsExactly(a, b);
        assertThat(List.of(document.text().get(), document.input().get())).containsExactly("a edited", "1");
        assertThat(prompts.heard).isEmpty();
    }

    @Test
    void aChangeOnDiskIsFollowedUnlessItWouldLoseAnEdit() throws IOException {
        Buffer buffer = open("a.sis", "one");
        document.input().set("my input");
        Files.writeString(folder.resolve("a.sis"), "two");
        desk.round();
        assertThat(List.of(document.text().get(), document.input().get())).containsExactly("two", "my input");

        document.text().set("mine");
        Files.writeString(folder.resolve("a.sis"), "theirs");
        desk.round();
        assertThat(buffer.notice().get()).isEqualTo(Buffer.Notice.CHANGED);
        assertThat(document.text().get()).isEqualTo("mine");
        buffer.revert();
        assertThat(document.text().get()).isEqualTo("theirs");
    }

    @Test
    void savingAsksBeforeItOverwritesAChangeThatNobodyHadNoticed() throws IOException {
        open("a.sis", "one");
        document.text().set("mine");
        Path file = Files.writeString(folder.resolve("a.sis"), "theirs");
        files.save();
        desk.settle();
        assertThat(prompts.heard).containsExactly("overwrite a.sis");
        assertThat(file).hasContent("theirs");

        prompts.replace = true;
        files.save();
        desk.settle();
        assertThat(file).hasContent("mine");
    }

    @Test
    void savesInQuickSuccessionAreNoConflict() throws IOException {
        open("a.sis", "one");
        document.text().set("two");
        files.save();
        document.text().set("three");
        files.save();
        desk.round();
        assertThat(prompts.heard).isEmpty();
        assertThat(folder.resolve("a.sis")).hasContent("three");
    }

    @Test
    void aDeletedFileCountsAsUnsaved() throws IOException {
        Buffer buffer = open("a.sis", "one");
        Files.delete(folder.resolve("a.sis"));
        desk.round();
        closeTab();
        assertThat(prompts.heard).containsExactly("unsaved a.sis");
        files.save();
        desk.settle();
        assertThat(folder.resolve("a.sis")).hasContent("one");
        assertThat(buffer.modified().get()).isFalse();
    }

    @Test
    void unsavedWorkOutlivesTwoCrashesButIsNotTakenFromALiveWindow() throws IOException {
        open("a.sis", "\uFEFFone\r\n");
        document.text().set("café\n");
        files.create();
        document.input().set("7");
        desk.round();
        try (Desk second = new Desk(settings)) {
            assertThat(second.session.tabs().all())
                    .noneMatch(buffer -> buffer.modified().get());
        }

        relaunch();
        relaunch();
        desk.round();
        assertThat(desk.session.tabs().all()).extracting(Buffer::name).containsExactly("a.sis", "untitled.sis");
        assertThat(desk.session.tabs().all()).allMatch(buffer -> buffer.notice().get() == Buffer.Notice.RECOVERED);
        assertThat(document.input().get()).isEqualTo("7");
        desk.session.tabs().step(1);
        files.save();
        desk.settle();
        assertThat(Files.readString(folder.resolve("a.sis"))).isEqualTo("\uFEFFcafé\r\n");
    }

    @Test
    void quittingKeepsTabsLinksAndRecentFilesAndLeavesNoDraft() throws IOException {
        Buffer main = open("main.sis", "main");
        prompts.file = Optional.of(Files.writeString(folder.resolve("lib.sis"), "lib"));
        files.link();
        desk.settle();
        desk.session.tabs().step(1);
        desk.session.tabs().active().get().text().set("lib edited");
        assertThat(document.name()).isEqualTo(main.name());
        assertThat(document.otherFiles().get()).extracting(Source::text).containsExactly("lib edited");
        desk.round();

        prompts.answer = Prompts.Answer.DISCARD;
        desk.housekeeping.quit(() -> prompts.heard.add("closed"));
        desk.settle();
        assertThat(prompts.heard).containsExactly("unsaved lib.sis", "closed");
        assertThat(settings.resolve("unsaved")).isEmptyDirectory();

        relaunch();
        assertThat(desk.session.tabs().active().get().name()).isEqualTo("lib.sis");
        assertThat(document.otherFiles().get()).extracting(Source::text).containsExactly("lib");
        assertThat(desk.session.preferences().paths(FileCommands.RECENT)).containsExactly(folder.resolve("main.sis"));
    }

    @Test
    void preferencesOfTheFirstFormatKeepOpeningAndALaterOneIsLeftAlone() throws IOException {
        Path file = Files.writeString(
                settings.resolve("preferences"), "\uFEFFtheme=DARK\r\nother=kept\r\nwindow.width=wide\r\n");
        relaunch();
        assertThat(desk.session.preferences().theme().get()).isEqualTo(Theme.DARK);
        assertThat(desk.session.preferences().number("window.width", 5, 1, 9)).isEqualTo(5);
        desk.session.preferences().switchTheme();
        desk.round();
        assertThat(Files.readString(file)).startsWith("format = 1\n").contains("theme=LIGHT", "other=kept");

        Files.writeString(file, "format = 2");
        relaunch();
        desk.session.preferences().switchTheme();
        desk.round();
        assertThat(file).hasContent("format = 2");
    }

    private Buffer open(String name, String text) throws IOException {
        return desk.open(Files.writeString(folder.resolve(name), text));
    }

    private void closeTab() {
        files.close(desk.session.tabs().active().get());
        desk.settle();
    }
}
