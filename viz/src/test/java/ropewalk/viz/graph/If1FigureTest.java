package ropewalk.viz.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.Node;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Subject;

class If1FigureTest {
    private static final List<Path> GRAPHS = Repository.files("test-support/data/sisal/valid", ".if1");

    @Test
    void everyNodeOfOscsGraphsIsDrawnOnceAndClearOfTheOthers() throws IOException {
        assertThat(GRAPHS).isNotEmpty();
        for (Path file : GRAPHS) {
            for (If1Function function : functions(file)) {
                List<Mark.Target> targets = If1Figure.of(function).targets();
                assertThat(targets.stream().map(Mark.Target::subject))
                        .as("%s", file)
                        .containsExactlyInAnyOrderElementsOf(nodes(function.body())
                                .map(node -> new Subject.Code(node.span()))
                                .toList());
                for (int later = 1; later < targets.size(); later++) {
                    Mark.Target upper = targets.get(later);
                    for (Mark.Target lower : targets.subList(0, later)) {
                        assertThat(upper.outline().stream()
                                        .filter(lower::contains)
                                        .count())
                                .as("corners inside another node of %s", file)
                                .isIn(0L, 4L);
                    }
                }
            }
        }
    }

    @Test
    void anInterruptEndsTheLayout() throws IOException {
        If1Function function = functions(GRAPHS.get(0)).get(0);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> If1Figure.of(function)).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    private static List<If1Function> functions(Path file) throws IOException {
        return new Compilation(List.of(Source.read(file)), Settings.DEFAULT)
                .files()
                .get(0)
                .functions();
    }

    private static Stream<Node> nodes(Graph graph) {
        return graph.nodes().stream()
                .flatMap(node -> Stream.concat(
                        Stream.of(node),
                        node instanceof Node.Compound compound
                                ? compound.subgraphs().stream().flatMap(If1FigureTest::nodes)
                                : Stream.empty()));
    }
}
