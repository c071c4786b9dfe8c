package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.compile.Compilation;
import ropewalk.cost.RunRecord;
import ropewalk.decompose.SolutionTree;
import ropewalk.interpret.Interpreter;
import ropewalk.nest.Nest;
import ropewalk.testing.FibreText;
import ropewalk.testing.Repository;
import ropewalk.verify.Reference;

class ThesisLeavesTest {
    static Stream<Path> programs() {
        return Repository.files("sample-programs/thesis", ".sis").stream();
    }

    @ParameterizedTest
    @MethodSource("programs")
    void everyLeafPrintsWhatOscDoesAndSharesOutTheIterations(Path file) {
        Compilation free = Built.compilation(Repository.read(file), 3, Choices.NONE);
        List<Compilation> leaves = new ArrayList<>(List.of(free));
        for (Nest nest : free.nests()) {
            SolutionTree.of(nest)
                    .solutions()
                    .forEach(leaf -> leaves.add(free.with(free.settings()
                            .withChoices(Choices.NONE.with(nest, free.nests(), Pins.NONE.withMatrix(leaf.matrix()))))));
        }
        String input = Repository.read(Repository.sibling(file, ".in"));
        String expected =
                Repository.read(Repository.path("test-support/data/thesis/" + Repository.stem(file) + ".out"));
        long sequential = sequentialIterations(free, input);

        for (Built leaf : Built.all(leaves)) {
            FibreText.assertSameValues(leaf.program().run(3, input).output(), expected);
            RunRecord record = leaf.verified(3, input);
            assertThat(record.ranks().stream()
                            .mapToLong(RunRecord.RankRecord::iterations)
                            .sum())
                    .isEqualTo(sequential);
            if (leaf.compilation().plan().isDistributed()) {
                assertThat(record.ranks())
                        .filteredOn(rank -> rank.iterations() > 0)
                        .hasSizeGreaterThan(1);
            }
        }
        assertThat(free.plan().decompositions()).hasSize(free.nests().size());
    }

    private static long sequentialIterations(Compilation compilation, String input) {
        var counts = Interpreter.execute(
                        compilation.module(),
                        "main",
                        Reference.arguments(Reference.signature(compilation.module(), "main"), input))
                .forallIterations();
        return compilation.nests().stream()
                .mapToLong(nest -> counts.get(nest.spine().innermost().span()))
                .sum();
    }
}
