package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.testing.Repository;

class GradeCommandTest {
    private static final Path PLATE = Repository.path("sample-programs/assignments/plate.assignment.toml");
    private static final String GOOD = """
            format = 1
            [[nest]]
            id = "spread.1"
            C = "1 0; 0 1"
            [[nest]]
            id = "change.1"
            C = "1 0; 0 1"
            """;

    @Test
    void everyFileIsARowWhateverItHolds(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve(".DS_Store"), "hidden");
        Files.writeString(folder.resolve("=a.toml"), "\uFEFF \r\n");
        Files.write(folder.resolve("b.docx"), new byte[] {'P', 'K', (byte) 0xFF});
        Files.writeString(folder.resolve("c.toml"), "format = 1\n[[nest\n");
        Files.writeString(folder.resolve("d.toml"), "[package]\nname = \"other\"\n");
        Files.createDirectory(folder.resolve("e"));
        Files.writeString(folder.resolve("f.toml"), GOOD.replace("0 1\"", "0 1/0\""));
        Files.writeString(folder.resolve("g.toml"), GOOD.replace("1 0; 0 1", "9223372036854775807 1"));
        Files.writeString(folder.resolve("h.toml"), "format = 1\nweights = " + "[".repeat(100_000));
        Files.writeString(
                Files.createDirectory(folder.resolve("z")).resolve("plate.plan.toml"),
                "\uFEFF" + GOOD.replace("\n", "\r\n"));

        Call call = Call.of("grade", PLATE, folder);

        assertThat(call.result().lines())
                .satisfiesExactly(
                        row -> assertThat(row).isEqualTo("file,result,bytes,messages,imbalance,memory,reasons"),
                        row -> assertThat(row).isEqualTo("\"'=a.toml\",fail,,,,,\"the file is empty\""),
                        row -> assertThat(row).contains("b.docx", "not UTF-8 text"),
                        row -> assertThat(row).contains("c.toml", "line 2: this plan is not valid TOML"),
                        row -> assertThat(row).contains("d.toml", "this plan must start with the line format = 1"),
                        row -> assertThat(row).contains("\"e\"", "no plan was found in this folder"),
                        row -> assertThat(row).contains("f.toml", "fail", "1/0"),
                        row -> assertThat(row).contains("g.toml", "fail", "up to four digits"),
                        row -> assertThat(row).contains("h.toml", "fail", "not valid TOML"),
                        row -> assertThat(row).endsWith("plate.plan.toml\",pass,28224,256,1.000,7680,\"\""));
        assertThat(call.err().strip()).isEqualTo("1 of 9 pass");
    }

    @Test
    void theSheetIsNotGradedAndNeverReplacesAPlan(@TempDir Path folder) throws IOException {
        Path plan = Files.writeString(folder.resolve("a.toml"), "format = 1");
        Path sheet = Files.writeString(folder.resolve("grades.csv"), "last week's");
        Call.of("grade", PLATE, folder, "-o", sheet).result();
        assertThat(Files.readString(sheet)).startsWith("\uFEFFfile,").hasLineCount(2);

        assertThat(Call.of("grade", PLATE, folder, "-o", plan).failure(2)).contains("this call reads it");
        assertThat(plan).hasContent("format = 1");
    }

    @Test
    void aWrongCallIsNamed(@TempDir Path folder) {
        assertThat(Call.of("grade", PLATE, folder.resolve("none")).failure(2)).contains("is not a folder");
        assertThat(Call.of("grade", folder.resolve("none.toml"), folder).failure(2))
                .contains("no such file");
    }
}
