package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.mapping.Mapping;
import ropewalk.testing.Repository;

/** The default plan deals out the rows whose work is uneven in a way that no count shows. */
class DealingTest {
    private static Compilation benchmark(String name, Choices choices) {
        return Built.compilation(Repository.read(Repository.path("bench/programs/" + name + ".sis")), 2, choices);
    }

    private static List<String> mappings(Compilation compilation) {
        return compilation.plan().decompositions().values().stream()
                .map(decomposition -> decomposition.template().mapping().toString())
                .distinct()
                .toList();
    }

    @Test
    void aLoopWithATestOrAShrinkingRegionIsDealtOut() {
        assertThat(mappings(benchmark("escape-time", Choices.NONE))).containsExactly("cyclic");
        Compilation elimination = benchmark("elimination", Choices.NONE);
        assertThat(mappings(elimination)).containsExactly("block-cyclic:8");
        Built.of(elimination).verified(3, "43");
    }

    @Test
    void evenWorkStaysInBlocks() {
        for (String name : List.of("shortest-paths", "stencil2d", "matmul")) {
            assertThat(mappings(benchmark(name, Choices.NONE))).as(name).containsExactly("block");
        }
    }

    @Test
    void soDoesAPlainPlanAPinnedOneAndOneForATargetThatHasOnlyBlocks() {
        Compilation free = benchmark("elimination", Choices.NONE);
        assertThat(List.of(
                        free.with(free.settings().withPlain(true)),
                        benchmark("elimination", Choices.NONE.mapping(Mapping.BLOCK)),
                        free.inBlocks()))
                .allSatisfy(compilation -> assertThat(mappings(compilation)).containsExactly("block"));
        Compilation pinned = benchmark("elimination", Choices.NONE.mapping(new Mapping.BlockCyclic(1)));
        assertThat(mappings(pinned.inBlocks())).containsExactly("cyclic");
    }
}
