package ropewalk.workbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.testing.OutsideProgram;
import ropewalk.viz.draw.Theme;

class FileCommandsTest {
    private final Document document = new Document();
    private final ScriptedPrompts prompts = new ScriptedPrompts();
    private final FileCommands files = new FileCommands(document, prompts);

    @TempDir
    Path folder;

    @Test
    void savingKeepsLineEndsAndTheByteOrderMark() throws IOException {
        Path file = Files.writeString(folder.resolve("a.sis"), "\uFEFF% café\r\ndefine main");
        files.open(file);
        assertThat(document.text().get()).isEqualTo("% café\ndefine main");
        assertThat(document.modified().get()).isFalse();

        document.text().set("% café\n\ndefine main");
        assertThat(files.save()).isTrue();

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
        document.text().set("new");
        files.save();

        assertThat(file).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw----");
    }

    @Test
    void unsavedWorkStaysUnlessItIsSavedOrGivenUp() {
        files.create();
        document.text().set("mine");
        files.create();
        prompts.answer = Prompts.Answer.SAVE;
        files.create();
        prompts.file = Optional.of(folder.resolve("absent/a.sis"));
        files.create();
        assertThat(document.text().get()).isEqualTo("mine");
        assertThat(prompts.heard).endsWith("unsaved untitled.sis", "there is no such file or folder");

        prompts.answer = Prompts.Answer.DISCARD;
        files.create();
        assertThat(document.text().get()).startsWith("define main");
    }

    @Test
    void aSampleIsSavedAsACopyWithItsInputAndPlan() throws IOException {
        Sample sample = Sample.bundled().get(0);
        files.open(sample);
        document.text().set("% mine\n" + sample.text());
        document.plan().set("format = 1\n");
        prompts.file = Optional.of(folder.resolve("copy.sis"));
        files.save();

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

        assertThat(files.saveAs()).isFalse();
        assertThat(prompts.heard).containsExactly("replace [b.in]");
        assertThat(input).hasContent("precious");
    }

    @Test
    void aFileThatIsNotTextLeavesTheDocumentAlone() throws IOException {
        files.create();
        files.open(Files.write(folder.resolve("a.sis"), new byte[] {(byte) 0xFF, (byte) 0xFE}));

        assertThat(prompts.heard).containsExactly("it is not UTF-8 text");
        assertThat(document.name()).isEqualTo("untitled.sis");
    }

    @Test
    void theThemeIsRemembered() throws IOException {
        Path file = folder.resolve("new/workbench.properties");
        Preferences first = new Preferences(file);
        first.switchTheme();
        first.save();

        assertThat(new Preferences(file).theme().get()).isEqualTo(Theme.DARK);
    }
}
