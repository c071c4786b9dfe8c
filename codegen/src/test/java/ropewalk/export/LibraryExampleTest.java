package ropewalk.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.testing.Finished;
import ropewalk.testing.Repository;

/** The example in docs/library.md, with only this module and what it depends on. */
class LibraryExampleTest {
    private final String page = Repository.read(Repository.path("docs/library.md"));

    @Test
    void printsWhatThePageSays(@TempDir Path folder) throws IOException {
        Path example = Files.writeString(folder.resolve("Example.java"), block("java"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

        Finished run = Finished.run(
                List.of(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        example.toString()),
                "");

        assertThat(run.result()).isEqualToNormalizingNewlines(block("text"));
        assertThat(run.err()).isEmpty();
    }

    private String block(String language) {
        int start = page.indexOf('\n', page.indexOf("```" + language)) + 1;
        return page.substring(start, page.indexOf("```", start));
    }
}
