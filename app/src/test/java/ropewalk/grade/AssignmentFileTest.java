package ropewalk.grade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

class AssignmentFileTest {
    private static final String FOLDER = "sample-programs/assignments/";
    private static final String SAMPLE = Repository.read(Repository.path(FOLDER + "plate.assignment.toml"));

    private static Assignment read(String text) {
        return AssignmentFile.read(
                new Source("a.toml", text), name -> new Source(name, Repository.read(Repository.path(FOLDER + name))));
    }

    @Test
    void aFileSavedOnWindowsReadsTheSame() {
        Assignment saved = read("\uFEFF# é\r\n" + SAMPLE.strip().replace("\n", "\r\n"));
        assertThat(saved.task()).isEqualTo(read(SAMPLE).task()).startsWith("Distribute both");
        assertThat(saved.budget()).isEqualTo(new Budget(30_000, 300L, 1.05, 8_000L));
        assertThat(saved.compilation().settings().parameters()).isEqualTo(Map.of("n", 90L, "steps", 10L));
        assertThat(saved.compilation().settings().plain()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            format = 1       | format = 2                | has format 2
            format = 1       | ``                        | must start with the line format = 1
            ranks = 9        | ranks = 0                 | ranks is a whole number from 2 to 1024
            ranks = 9        | ``                        | ranks is missing
            ranks = 9        | ranks = = 9               | not valid TOML
            n = 90           | m = 90                    | the program's sizes are n, steps
            steps = 10       | ``                        | needs one value for steps
            bytes = 30_000   | bytes = "30 kB"           | bytes is a whole number
            imbalance = 1.05 | imbalance = 0.05          | imbalance is a number from 1 up
            imbalance = 1.05 | imbalance = nan           | imbalance is a number from 1 up
            imbalance = 1.05 | ``                        | needs both bytes and imbalance
            memory = 8_000   | memroy = 8_000            | 'memroy' is not one of
            ranks = 9        | ranks = 9;sequential="x"  | sequential names x
            ranks = 9        | ranks = 9;sequential=["spread.1", "change.1"] | no nest for a student
            """)
    void aMistakeIsNamed(String line, String mistake, String message) {
        assertThatThrownBy(() -> read(SAMPLE.replace(line, mistake.replace(';', '\n'))))
                .isInstanceOf(CompileError.class)
                .hasMessageContainingAll("a.toml", message);
    }
}
