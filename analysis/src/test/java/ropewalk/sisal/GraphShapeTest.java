package ropewalk.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;
import ropewalk.if1.Operand;
import ropewalk.if1.text.If1Reader;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.types.Type;

class GraphShapeTest {
    private static List<Node> nodesOf(String body) {
        return Programs.nodes(Programs.compile(Programs.around(body))
                        .functions()
                        .get(0)
                        .body())
                .toList();
    }

    private static List<String> spans(List<Node> nodes, String title) {
        return nodes.stream()
                .filter(node -> Programs.title(node).equals(title))
                .map(node -> node.span().text())
                .toList();
    }

    static List<Path> valid() {
        return Repository.files("test-support/data/sisal/valid", ".sis");
    }

    @ParameterizedTest
    @MethodSource("valid")
    void hasTheFunctionsAndTheCompoundsThatOscMakes(Path file) throws IOException {
        If1Module ours = SisalFrontEnd.compile(Source.read(file));
        If1Module theirs = If1Reader.read(Source.read(Repository.sibling(file, ".if1")));
        assertThat(outline(ours)).containsExactlyInAnyOrderElementsOf(outline(theirs));
    }

    /** Each function, each place of a compound, and each kind of simple node: what OSC's hoisting leaves alone. */
    private static List<String> outline(If1Module module) {
        List<String> lines = new ArrayList<>();
        for (If1Function function : module.functions()) {
            lines.add(function.name() + " " + function.exported());
            addCompounds(function.body(), function.name(), lines);
            Programs.nodes(function.body())
                    .filter(node -> !convertsAnInteger(node))
                    .map(Programs::title)
                    .distinct()
                    .forEach(title -> lines.add(function.name() + " has " + title));
        }
        return lines;
    }

    /** OSC follows a power of integers with an Int that changes nothing. */
    private static boolean convertsAnInteger(Node node) {
        return Programs.title(node).equals("Int") && node.input(1).type().equals(Type.Scalar.INTEGER);
    }

    private static void addCompounds(Graph graph, String place, List<String> lines) {
        for (Node node : graph.nodes()) {
            if (node instanceof Node.Compound compound) {
                String inside = place + " " + compound.kind().title() + compound.armOfTag();
                lines.add(inside);
                for (int i = 0; i < compound.subgraphs().size(); i++) {
                    addCompounds(compound.subgraphs().get(i), inside + i, lines);
                }
            }
        }
    }

    @Test
    void aNodeSpansItsWholeExpression() {
        List<Node> nodes =
                nodesOf("% 😀 é\nfor e in v at i cross j in 1, n returns value of sum m[j-1,i+2] * (e + 1) end for");
        assertThat(spans(nodes, "AElement")).containsExactly("m[j-1,i+2]", "m[j-1,i+2]");
        assertThat(spans(nodes, "Times")).containsExactly("m[j-1,i+2] * (e + 1)");
        assertThat(spans(nodes, "AScatter")).containsExactly("e in v at i");
        assertThat(spans(nodes, "RangeGenerate")).containsExactly("j in 1, n");
        assertThat(spans(nodes, "Forall"))
                .containsExactly(
                        "for e in v at i cross j in 1, n returns value of sum m[j-1,i+2] * (e + 1) end for",
                        "j in 1, n returns value of sum m[j-1,i+2] * (e + 1) end for");
    }

    @Test
    void edgesKeepTheSpellingOfEachDefinition() {
        List<Node> nodes = nodesOf(
                "for initial Grid := m; k := 0 while k < n repeat k := old GRID[1,2]; grid := m returns value of k end for");
        Node row = nodes.stream()
                .filter(node -> Programs.title(node).equals("AElement"))
                .findFirst()
                .orElseThrow();
        assertThat(row.input(1).name()).isEqualTo("old-Grid");
        assertThat(row.span().text()).isEqualTo("old GRID[1,2]");
    }

    @Test
    void nothingIsMergedOrHoisted() {
        List<Node> nodes = nodesOf("for i in 1, n returns value of sum n / 3 + n / 3 end for");
        assertThat(nodes)
                .extracting(Programs::title)
                .containsExactly("Forall", "RangeGenerate", "Div", "Div", "Plus", "Reduce");
    }

    @Test
    void anUnusedDefinitionLeavesNoNodeAndNoInput() {
        List<Node> nodes = nodesOf("let a := v[0] in for i in 1, n b := a + i returns value of sum i end for end let");
        assertThat(nodes).extracting(Programs::title).containsExactly("Forall", "RangeGenerate", "Reduce");
        assertThat(nodes.get(0).inputs().values()).extracting(Operand::name).containsExactly("n");
    }

    @Test
    void globalsAndPragmasReachTheModule() {
        If1Module module = SisalFrontEnd.compile(new Source("test.sis", """
                %$entry=start
                %$C = fast, Faster and a remark
                define Start
                global faster(x: real returns real)
                global remark(returns integer)
                global later(returns integer)
                function Start(returns integer) later() end function
                function later(returns integer) 1 end function
                """));
        assertThat(module.entryPragma()).isEqualTo("start");
        assertThat(module.imports())
                .extracting(global -> global.name() + " " + global.foreign())
                .containsExactly("faster true", "remark false");
    }
}
