package ropewalk.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.export.Export;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.launch.RunReport;
import ropewalk.runtime.Outcome.Ending;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

class ScalingRunTest {
    private static final Compilation SQUARES =
            function("n: integer returns integer", "for i in 1, n returns value of sum i * i end for");

    private static Compilation function(String signature, String body) {
        String text = "define main\nfunction main(" + signature + ")\n" + body + "\nend function";
        return new Compilation(List.of(new Source("test.sis", text)), Settings.DEFAULT);
    }

    /** Reports the given times in turn, as those of the slower of two ranks, and then a fault. */
    private static Runner taking(Long... milliseconds) {
        Iterator<Long> times = List.of(milliseconds).iterator();
        return (compilation, input) -> times.hasNext()
                ? new RunReport(
                        Ending.FINISHED, "", "rank: 0 0 1 0 0 0 0\nrank: 0 0 " + times.next() + "000000 0 0 0 0\n")
                : new RunReport(Ending.FAULT, "error: a fault", "");
    }

    private static Scaling scaling(String fibre, List<Integer> ranks, Runner runner) {
        return ScalingRun.start(new ScalingRun.Request(SQUARES, Input.of(fibre), ranks, 1), runner, progress -> {})
                .result()
                .join();
    }

    @Test
    void speedUpIsOfTheQuickestRepeatOverTheFewestRanks() {
        List<String> told = new ArrayList<>();
        Scaling scaling = ScalingRun.start(
                        new ScalingRun.Request(SQUARES, Input.of("1000000000"), List.of(8, 2, 8), 2),
                        taking(900L, 600L, 200L, 300L),
                        at -> told.add(at.done() + "/" + at.total() + " on " + at.ranks() + " after "
                                + at.soFar().points().size()))
                .result()
                .join();
        assertThat(told)
                .containsExactly("0/4 on 2 after 0", "1/4 on 2 after 0", "2/4 on 8 after 1", "3/4 on 8 after 1");
        assertThat(scaling.table()).isEqualTo("""
                ranks     seconds  speed-up  efficiency  model's speed-up
                    2      0.6000      1.00        100%              1.00
                    8      0.2000      3.00         75%              4.00
                """);
    }

    @Test
    void theModelIsTakenAtTheInputsSize() {
        Scaling small = scaling("10", List.of(1, 4), taking(1L, 1L));
        assertThat(small.modelSpeedUp(small.points().get(1))).isLessThan(1);
        Compilation ofArray = function("a: array[real] returns real", "for x in a returns value of sum x end for");
        assertThat(Input.of("[0: 1 2 3]").sizes(ofArray)).isEqualTo(Map.of("n", 3L));
    }

    @Test
    void aFailureKeepsThePointsBeforeIt() {
        Scaling scaling = scaling("10", List.of(1, 2, 4), taking(5L));
        assertThat(scaling.failure()).isEqualTo("error: a fault");
        assertThat(scaling.points()).extracting(Scaling.Point::ranks).containsExactly(1);
    }

    @Test
    @Timeout(120)
    void stopKillsTheRunInProgress() throws InterruptedException {
        Compilation endless = function(
                "n: integer returns integer",
                "for initial k := n while k ~= 1 repeat k := mod(old k + 2, 8) returns value of k end for");
        Launcher launcher = new Launcher(new ProgramCache(Repository.path("app/target/test-cache")));
        ScalingRun run = ScalingRun.start(
                new ScalingRun.Request(endless, Input.of("0"), List.of(1, 2), 3),
                Runner.of((program, options) -> launcher.prepare(
                        program, Export.of(Target.JAVA, Site.HERE), EngineKind.EMBEDDED, options, line -> {})),
                progress -> {});
        Optional<ProcessHandle> child = Optional.empty();
        while (child.isEmpty() && !run.result().isDone()) {
            Thread.sleep(20);
            child = ProcessHandle.current()
                    .children()
                    .filter(process -> process.info().commandLine().orElse("").contains("ChildMain"))
                    .findAny();
        }
        run.stop();
        assertThat(run.result().join()).isEqualTo(new Scaling(List.of(), "error: the run was stopped"));
        assertThat(child)
                .hasValueSatisfying(process -> assertThat(process.isAlive()).isFalse());
    }
}
