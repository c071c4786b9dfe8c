package ropewalk.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;

class BundleTest {
    private static final Bundle BUNDLE = Bundle.EMPTY.with("README.md", "ours").with("src/a.c", "int a;");

    @TempDir
    Path folder;

    @Test
    void aUsersFileStopsTheWholeExport() throws IOException {
        Files.writeString(folder.resolve("README.md"), "mine");

        assertThatThrownBy(() -> BUNDLE.writeTo(folder, false))
                .isInstanceOf(Bundle.Occupied.class)
                .hasMessageContaining("README.md");
        assertThat(folder.toFile().list()).containsExactly("README.md");
        assertThat(folder.resolve("README.md")).hasContent("mine");
    }

    @Test
    void exportingAgainNeedsNoForce() throws IOException {
        BUNDLE.writeTo(folder, false);

        assertThat(BUNDLE.conflicts(folder)).isEmpty();
    }

    @Test
    void forceReplacesOnlyWhatIsInTheWay() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes"), "mine");
        Files.createSymbolicLink(folder.resolve("README.md"), notes);
        BUNDLE.writeTo(folder, true);

        assertThat(folder.resolve("README.md")).hasContent("ours");
        assertThat(notes).hasContent("mine");
    }

    @Test
    void aShellReadsQuotedWordsBack() {
        OutsideProgram.require("bash", Finished.canRun("bash"));
        List<String> words = List.of(
                "", "a b", "it's", "\"", "$HOME", "`x`", "\\", "*", "~", "a\nb", "#", "{a,b}", "=x", "!", "a;b");

        assertThat(Finished.run(List.of("bash"), "printf '%s|' " + Words.join(words))
                        .result())
                .isEqualTo(String.join("|", words) + "|");
    }

    @Test
    void flagsAreSplitAndNeverExpanded() {
        assertThat(Words.split(" -I'a b'/c  \"it's\" $x '' ")).containsExactly("-Ia b/c", "it's", "$x", "");
    }
}
