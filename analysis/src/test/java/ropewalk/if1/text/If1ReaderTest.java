package ropewalk.if1.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;
import ropewalk.interpret.Interpreter;
import ropewalk.interpret.Value;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.types.TypeText;

class If1ReaderTest {
    /** The sum of i * i for i in 1, n. */
    private static final String SQUARES = """
            T 4 1 3
            T 6 1 5
            T 9 8 4 0
            T 10 3 9 9
            T 11 4 4
            X 10 "main"
            { Compound 1 0
            G 0
            N 1 142
            L 1 1 4 "1"
            E 0 1 1 2 4 %na=n
            E 1 1 0 2 11 %na=i
            G 0
            N 1 152
            E 0 2 1 1 4 %na=i
            E 0 2 1 2 4 %na=#1
            E 1 1 0 3 4
            G 0
            N 1 149
            L 1 1 10 "SUM"
            L 1 2 4 "0"
            E 0 3 1 3 11
            E 1 1 0 1 4
            } 1 0 3 0 1 2
            E 0 1 1 1 4 %na=n
            E 1 1 0 1 4
            """;

    static Stream<Path> oscFiles() {
        return Stream.of("valid", "beyond-osc")
                .flatMap(folder -> Repository.files("test-support/data/sisal/" + folder, ".if1").stream());
    }

    @ParameterizedTest
    @MethodSource("oscFiles")
    void readsEveryNodeThatOscWrote(Path file) throws IOException {
        Source source = Source.read(file);
        assertThat(If1Reader.read(source).functions().stream()
                        .flatMap(function -> function.body().allNodes().stream())
                        .map(node -> node.span().text()))
                .containsExactlyElementsOf(source.text()
                        .lines()
                        .filter(line -> line.startsWith("N") || line.startsWith("{"))
                        .toList());
    }

    @Test
    void theManualsExampleRuns() {
        String example = Repository.read(Repository.path("docs/if1.md")).split("```", -1)[1];
        assertThat(Interpreter.run(read(example), "main", List.of(new Value.Int(3))))
                .containsExactly(new Value.Int(14));
    }

    @Test
    void keepsUsersNamesAndDropsTemporaries() {
        If1Function main = read(SQUARES).functions().get(0);
        Node times = main.body().allNodes().get(2);
        assertThat(main.parameterNames()).containsExactly("n");
        assertThat(times.span().line()).isEqualTo(14);
        assertThat(times.input(1).name()).isEqualTo("i");
        assertThat(times.input(2).name()).isNull();
    }

    @Test
    void readsPragmasFromAFileSavedOnWindows() {
        String text = "\uFEFFCE$main\nCC$f\n" + SQUARES + "I 10 \"f\"\nI 10 \"g\"";
        If1Module module = read(text.replace("\n", "\r\n"));
        assertThat(module.entryPragma()).isEqualTo("main");
        assertThat(module.imports()).extracting(If1Module.Import::foreign).containsExactly(true, false);
    }

    @Test
    void tiesRecursiveTypes() throws IOException {
        If1Module module =
                If1Reader.read(Source.read(Repository.path("test-support/data/sisal/valid/type-recursive.if1")));
        assertThat(TypeText.of(module.function("main")
                        .orElseThrow()
                        .signature()
                        .results()
                        .get(1)))
                .isEqualTo("union[done: null; cell: record[head: integer; tail: list]]");
    }

    @Test
    void ordersNodesWhoseLabelsDoNotRise() {
        If1Module module = read("""
                X 10 "main"
                E 7 1 3 1 4
                N 3 117
                N 7 137
                E 0 1 7 1 4
                E 3 1 0 1 4
                T 4 1 3
                T 9 8 4 0
                T 10 3 9 9
                """);
        assertThat(module.functions().get(0).body().nodes())
                .extracting(Node::title)
                .containsExactly("Neg", "Abs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14 | Q 1 152           | 14 | not a line of IF1
            14 | N 1               | 14 | expected N label code
            14 | N one 152         | 14 | expected a number or a pragma, but found one
            14 | N 1 199           | 14 | no simple node with code 199
            14 | N 0 152           | 14 | label 0
            14 | N 1 142           | 14 | RangeGenerate cannot be in a graph that computes values
            14 | N 1 137           | 16 | Neg takes no input 2
            14 | N 1 105           | 15 | input 1 of AElement must be an array or a stream, not integer
            15 | N 1 141           | 15 | already has a node 1
            15 | E 5 1 1 1 4       | 15 | no node 5
            15 | E 1 1 1 1 4       | 15 | closes a cycle
            15 | E 0 9 1 1 4       | 15 | port 9 of the boundary, which gives nothing
            15 | E 0 2 1 2 4       | 16 | port 2 of node 1 already has an input
            15 | C gone            | 14 | (Times) lacks input 1
            15 | E 0 2 1 1 6       | 15 | carries real, but port 2 of the boundary gives integer
            15 | E 0 2 1 1 77      | 15 | no type 77
            15 | L 1 1 6 "2.0"     | 16 | input 2 of Times must be real, not integer
            15 | L 1 1 4 "2.0"     | 15 | 2.0 is not a literal of type integer
            15 | L 1 1 4 "2        | 15 | closing quote
            17 | E 1 1 0 2 4       | 17 | port 2 of the Forall is already in use
            20 | L 1 1 10 "MEAN"   | 20 | a reduction is SUM
            21 | L 1 2 4 "5"       | 21 | must start from its identity
             7 | { Compound 1 8    |  7 | no compound node with code 8
             8 | C gone            |  9 | a G line must start
            24 | } 1 0 3 0 1 3     | 24 | no subgraph 3
            24 | } 1 0 2 0 1       | 24 | each of the 3 subgraphs once
            24 | } 2 0 3 0 1 2     | 24 | those of line 7
            24 | X 10 "next"       |  7 | never closed
            26 | C gone            |  6 | main must give integer on port 1
             6 | X 4 "main"        |  6 | not the type of a function
             6 | X 10 "a */ b"     |  6 | cannot be the name
             3 | T 9 8 4 9         |  3 | cannot continue this list
             2 | T 6 11            |  2 | no type code 11
             2 | T 4 1 5           |  2 | type 4 is defined twice
             1 | T 4 0 4           |  1 | holds itself without end
            """)
    void refusesAMalformedGraphAtItsLine(int changed, String replacement, int line, String cause) {
        String[] lines = SQUARES.lines().toArray(String[]::new);
        lines[changed - 1] = replacement;
        Diagnostic error = catchThrowableOfType(CompileError.class, () -> read(String.join("\n", lines)))
                .diagnostics()
                .get(0);
        assertThat(error.message()).contains(cause);
        assertThat(error.span().line()).isEqualTo(line);
    }

    @Test
    void refusesTheWrongNumberOfSubgraphs() {
        assertThatThrownBy(() -> read(SQUARES.replace("} 1 0 3 0 1 2", "G 0\n} 1 0 4 0 1 2 3")))
                .hasMessageContaining(":7:1: error: a Forall has 3 subgraphs (generator, body, returns), not 4");
    }

    @Test
    void refusesAnEmptyFileAndEndlessNesting() {
        assertThatThrownBy(() -> read("")).hasMessageContaining("defines no function");
        assertThatThrownBy(() -> read(SQUARES + "{ Compound 2 0\nG 0\n".repeat(20_000)))
                .hasMessageContaining("nested more than 200 deep");
    }

    private static If1Module read(String text) {
        return If1Reader.read(new Source("test.if1", text));
    }
}
