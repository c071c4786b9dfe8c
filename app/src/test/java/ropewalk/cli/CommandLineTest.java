package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.launch.EngineKind;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

class CommandLineTest {
    private static final Path JACOBI = Repository.path("sample-programs/thesis/jacobi.sis");
    private static final String PROGRAM = """
            define main, depth, answer
            function main(n: integer; a: array[array[real]] returns array[array[real]], real)
              for i in 1, n cross j in 1, n returns array of a[j, i] * 2.0 value of sum a[j, i] end for
            end function
            function depth(n: integer returns integer) if n = 0 then 0 else 1 + depth(n - 1) end if end function
            function answer(returns integer) 42 end function
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            chekc,FILE                         | there is no command or file 'chekc'
            FILE,FILE                          | the workbench opens one file
            run                                | FILE
            FILE,check,FILE                    | the command goes first
            analyze,FILE,--json,--aligned      | either --json or --aligned
            run,FILE,--generat                 | --generate
            check,nowhere.sis                  | nowhere.sis: error: cannot read the file: there is no such file
            check,.                            | it is a folder
            run,FILE,--input,nowhere.in        | nowhere.in: error: cannot read the file
            run,FILE,--input,.                 | it is a folder
            run,FILE,--plan,nowhere.toml       | nowhere.toml: error: cannot read the file
            run,FILE,--input,x,--generate      | either --input or --generate
            run,FILE,--seed,2                  | --seed needs --generate
            run,FILE,--np,0                    | from 1 to 1024, not 0
            run,FILE,--np,1025                 | from 1 to 1024, not 1025
            run,FILE,--np,four                 | 'four'
            run,FILE,--engine,mpi              | 'mpi'
            run,FILE,--stats,nowhere/s.json    | cannot write the file
            analyze,FILE,--param,n             | as in n=100
            analyze,FILE,--param,n=3000000000  | 32-bit
            analyze,FILE,--param,m=3           | main has no integer input m; it has n
            analyze,FILE,--mapping,round       | --mapping: 'round' is not a mapping
            analyze,FILE,--grid,2by2           | --grid: '2by2' is not a grid
            analyze,FILE,--grid,2x3,--np,4     | 2x3
            analyze,FILE,--decompose,1 x       | --decompose:
            analyze,FILE,--decompose,1 0 0     | 1 0 0
            analyze,FILE,--decompose,no.1=1 0  | no.1
            """)
    void aWrongCallIsNamed(String arguments, String message) {
        Object[] call = Stream.of(arguments.split(","))
                .map(argument -> argument.equals("FILE") ? JACOBI : argument)
                .toArray();

        assertThat(Call.of(call).failure(2)).contains("error: ", message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "if1", "analyze", "run", "verify"})
    void helpShowsExamples(String command) {
        assertThat(Call.of("--help").result()).contains("\n  " + command + " ", "Examples:");
        assertThat(Call.of(command, "--help").result()).contains("Examples:\n  ropewalk " + command + " ");
        assertThat(Call.of(command, "--version").result()).startsWith("Ropewalk ");
    }

    @Test
    void noCommandOpensTheWorkbench() {
        List<Path> opened = new ArrayList<>();
        Call.make("", opened::add).result();
        Call.make("", opened::add, JACOBI).result();

        assertThat(opened).containsExactly(null, JACOBI);
        assertThat(Call.make("", file -> {
                            throw new UnsupportedOperationException("Unable to open DISPLAY");
                        })
                        .failure(1))
                .contains("needs a display");
    }

    @Test
    void aFileThatIsNotUtf8IsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("old.sis"), "% größe\n" + PROGRAM, StandardCharsets.ISO_8859_1);

        assertThat(Call.of("check", file).failure(1)).contains("old.sis: error: the file is not UTF-8");
    }

    @Test
    void filesAsWindowsSavesThemGiveTheSameResult() throws IOException {
        Path clean = write("p.sis", PROGRAM);
        Path saved =
                write("größe '1' @.sis", "\uFEFF% größe\r\n" + PROGRAM.strip().replace("\n", "\r\n"));

        assertThat(Call.of("check", saved)).isEqualTo(new Call(0, "", ""));
        assertThat(Call.withInput("\uFEFF1\r\n[1:\t[1: 7]]", "run", saved).result())
                .isEqualTo(Call.withInput("1 [1: [1: 7.0]]\n", "run", clean).result())
                .contains("1.400000e+01");
    }

    @Test
    void badInputIsNamedWithItsPlace() throws IOException {
        Path input = write("p.in", "2\n[1: [1: 1 x]]");
        for (String command : List.of("run", "verify")) {
            assertThat(Call.of(command, write("p.sis", PROGRAM), "--input", input)
                            .failure(1))
                    .startsWith(input + ":2:11: error: argument 2 (a: array[array[real]]): expected a real");
        }
    }

    @Test
    void anyFunctionCanBeTheEntry() throws IOException {
        Path file = write("p.sis", PROGRAM);

        assertThat(Call.withInput("100000", "run", file, "--entry", "DEPTH").result())
                .isEqualTo("100000 \n");
        assertThat(Call.withInput("unread", "run", file, "--entry", "answer").result())
                .isEqualTo("42 \n");
        assertThat(Call.of("run", file, "--entry", "other").failure(1)).contains("no function other", "depth");
    }

    @Test
    void aProgramMaySpanFilesOfBothKinds() throws IOException {
        Path library = write("twice.sis", "define twice function twice(n: integer returns integer) 2 * n end function");
        Path graph = write("twice.if1", Call.of("if1", library).result());
        Path main = write("main.sis", """
                define main
                global twice(n: integer returns integer)
                function main(n: integer returns integer) twice(twice(n)) end function
                """);

        assertThat(Call.withInput("5", "run", main, graph).result()).isEqualTo("20 \n");
        assertThat(Call.of("check", main).failure(1)).contains("twice");
    }

    @Test
    void theOptimisedGraphRunsWithTheSameResult() throws IOException {
        String optimised = Call.of("if1", JACOBI, "--optimised").result();
        Path input = Repository.sibling(JACOBI, ".in");

        assertThat(optimised).isNotEqualTo(Call.of("if1", JACOBI).result());
        assertThat(Call.of("run", write("j.if1", optimised), "--input", input).result())
                .isEqualTo(Call.of("run", JACOBI, "--input", input, "--plain").result());
    }

    @Test
    void theAlignedProgramRunsWithTheSameResult() throws IOException {
        Path file = Repository.path("sample-programs/thesis/permuted.sis");
        Path input = Repository.sibling(file, ".in");
        String aligned = Call.of("analyze", file, "--aligned").result();

        assertThat(aligned).isNotEqualTo(Repository.read(file));
        assertThat(Call.of("run", write("aligned.sis", aligned), "--input", input)
                        .result())
                .isEqualTo(Call.of("run", file, "--input", input).result());
    }

    @Test
    void generatedInputFollowsTheSizeAndTheSeed() throws IOException {
        Path file = write("p.sis", PROGRAM);
        String result = Call.of("run", file, "--generate", "--param", "n=3").result();

        assertThat(result).startsWith("[ 1,3:\n [ 1,3: ");
        assertThat(Call.of("run", file, "--generate", "--param", "N=3", "--seed", 1)
                        .result())
                .isEqualTo(result);
        assertThat(Call.of("run", file, "--generate", "--param", "n=3", "--seed", 2)
                        .result())
                .isNotEqualTo(result);
    }

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "mpj"})
    void verifiesAndMeasuresAChosenDecomposition(String engine) throws IOException {
        OutsideProgram.require("MPJ Express", engine.equals("embedded") || EngineKind.MPJ.isInstalled());
        Path stats = folder.resolve("stats.json");

        Call call = Call.of(
                "verify",
                write("p.sis", PROGRAM),
                "--generate",
                "--param",
                "n=30",
                "--engine",
                engine,
                "--decompose",
                "1 0; 0 1",
                "--grid",
                "2x3",
                "--mapping",
                "block-cyclic:2",
                "--stats",
                stats);

        assertThat(call.result()).startsWith("verified on 6 ranks: the results equal");
        JsonNode json = new ObjectMapper().readTree(stats.toFile());
        assertThat(json.get("measured")).isEqualTo(json.get("predicted"));
        List<Long> iterations = json.get("ranks").findValues("iterations").stream()
                .map(JsonNode::asLong)
                .toList();
        assertThat(iterations).containsExactly(160L, 160L, 160L, 140L, 140L, 140L);
    }

    @Test
    void statisticsNeverReplaceAnInput() throws IOException {
        Path file = write("p.sis", PROGRAM);

        assertThat(Call.of("run", file, "--generate", "--stats", file).failure(2))
                .contains("this call reads it");
        assertThat(file).hasContent(PROGRAM);
    }

    @Test
    void optionsWinOverAPlanFile() throws IOException {
        Path file = write("p.sis", PROGRAM);
        Path plan = write("p.plan.toml", "format = 1\n\n[[nest]]\nid = \"main.1\"\nC = \"1 1\"\n");

        assertThat(chosen(Call.of("analyze", file, "--json", "--plan", plan))).isEqualTo("[[1,1]]");
        assertThat(chosen(Call.of("analyze", file, "--json", "--plan", plan, "--decompose", "main.1=0 1")))
                .isEqualTo("[[0,1]]");
        assertThat(Call.of("analyze", file, "--plan", plan).result()).contains("main.1", "a[j");
    }

    private static String chosen(Call call) throws IOException {
        JsonNode nest = new ObjectMapper().readTree(call.result()).get("nests").get(0);
        return nest.get("solutions").get(nest.get("chosen").asInt()).get("C").toString();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
