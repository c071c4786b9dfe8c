package ropewalk.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.choice.PlanFile;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.cost.CostModel;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

class PinnedPlanTest {
    static Stream<Path> programs() {
        return Stream.of("sample-programs/thesis", "bench/programs")
                .flatMap(folder -> Repository.files(folder, ".sis").stream());
    }

    @ParameterizedTest
    @MethodSource("programs")
    void anExportsPlanGivesTheSameCodeOnAnotherMachine(Path program) {
        Export export = Export.of(Target.JAVA, Site.HERE);
        Compilation first =
                new Compilation(List.of(new Source("p.sis", Repository.read(program))), Settings.DEFAULT.withRanks(16));
        String plan = export.project(first).files().get("source/p.plan.toml");
        Compilation again = first.with(Settings.DEFAULT
                .withRanks(3)
                .withCostModel(new CostModel(1, 1e-3, 1e-12, 1e-12))
                .withChoices(PlanFile.read(new Source("plan", plan))));

        assertThat(again.resolution().stale()).isEmpty();
        assertThat(export.java(again).text()).isEqualTo(export.java(first).text());
    }
}
