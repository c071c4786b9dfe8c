package ropewalk.viz.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.if1.If1Function;
import ropewalk.if1.Node;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Mark;

class If1FigureTest {
    private static final List<Path> GRAPHS = Repository.files("test-support/data/sisal/valid", ".if1");

    @Test
    void everyNodeOfOscsGraphsIsDrawnOnceAndClearOfTheOthers() throws IOException {
        assertThat(GRAPHS).isNotEmpty();
        for (Path file : GRAPHS) {
            for (If1Function function : functions(file)) {
                List<Mark.Target> targets = If1Figure.of(function).targets();
                assertThat(targets.stream().map(Mark.Target::subject).filter(GraphNode.class::isInstance))
                        .as("%s", file)
                        .hasSameSizeAs(function.body().allNodes())
                        .containsExactlyInAnyOrderElementsOf(GraphNode.in(function.body(), node -> true));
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
    void aLargeGraphNamesAValueFromFarAboveWhereItIsUsed(@TempDir Path folder) throws IOException {
        for (int length : List.of(20, 160)) {
            Path file = Files.writeString(
                    folder.resolve("chain.sis"),
                    "define main function main(n: integer returns integer) let far := n * n in far"
                            + " + n".repeat(length) + " - far end let end function");
            Figure figure = If1Figure.of(functions(file).get(0));
            assertThat(figure.words().contains("↑ far")).isEqualTo(length == 160);
            assertThat(figure.targets().stream().map(Mark.Target::subject).filter(GraphNode.class::isInstance))
                    .hasSize(length + 2);
        }
    }

    @Test
    void aFoldedNodeHidesExactlyWhatItHolds() throws IOException {
        If1Function function =
                functions(Repository.path("sample-programs/thesis/jacobi.sis")).get(0);
        List<GraphNode> compounds = GraphNode.in(function.body(), Node.Compound.class::isInstance);
        assertThat(compounds).isNotEmpty();
        for (GraphNode compound : compounds) {
            assertThat(If1Figure.of(function.body(), Set.of(compound.path())).targets().stream()
                            .map(Mark.Target::subject)
                            .filter(GraphNode.class::isInstance))
                    .containsExactlyInAnyOrderElementsOf(GraphNode.in(function.body(), node -> true).stream()
                            .filter(node -> !node.isInside(compound.path()))
                            .toList());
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
}
