package ropewalk.sisal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Module;
import ropewalk.if1.If1Validator;
import ropewalk.if1.Node;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;

/** Small programs for tests. */
final class Programs {
    /** Stands just before each place where an error is expected. */
    private static final String MARK = "»";

    private Programs() {}

    /** A whole file around the body of {@code main}, which starts on line 5. */
    static String around(String body) {
        return """
                define main
                type Point = record[x, y: integer]; type Row = array[integer];
                type Shape = union[none; side: integer; radius: real]
                function main(n: integer; x: real; v: Row; m: array[Row]; p: Point; s: Shape returns integer)
                """ + body + "\nend function\n";
    }

    static If1Module compile(String text) {
        If1Module module = SisalFrontEnd.compile(new Source("test.sis", text));
        If1Validator.validate(module);
        return module;
    }

    static List<Diagnostic> errors(String text) {
        CompileError error =
                catchThrowableOfType(CompileError.class, () -> SisalFrontEnd.compile(new Source("test.sis", text)));
        assertThat(error).as("the errors of%n%s", text).isNotNull();
        return error.diagnostics();
    }

    /** Asserts that there are just these errors, at just the marked places. */
    static void assertRefused(String marked, String... messages) {
        String text = marked.replace(MARK, "");
        List<Diagnostic> errors = errors(text);
        assertThat(errors).extracting(Diagnostic::message).containsExactly(messages);
        StringBuilder found = new StringBuilder(text);
        for (int i = errors.size() - 1; i >= 0; i--) {
            found.insert(errors.get(i).span().start(), MARK);
        }
        assertThat(found).hasToString(marked);
    }

    /** Pairs of lines, each a marked text and its message. */
    static Stream<Arguments> table(String lines) {
        List<String> all = lines.lines().map(String::strip).toList();
        return IntStream.range(0, all.size() / 2).mapToObj(i -> Arguments.of(all.get(2 * i), all.get(2 * i + 1)));
    }

    /** The nodes of a graph and of all graphs inside it, each compound before its contents. */
    static Stream<Node> nodes(Graph graph) {
        return graph.nodes().stream()
                .flatMap(node -> node instanceof Node.Compound compound
                        ? Stream.concat(
                                Stream.of(node), compound.subgraphs().stream().flatMap(Programs::nodes))
                        : Stream.of(node));
    }

    static String title(Node node) {
        return node instanceof Node.Simple simple
                ? simple.opcode().title()
                : ((Node.Compound) node).kind().title();
    }
}
