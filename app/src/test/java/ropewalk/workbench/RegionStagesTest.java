package ropewalk.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.workbench.Headless.await;

import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import ropewalk.choice.Transformation;
import ropewalk.cost.RunRecord;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.linear.Matrix;
import ropewalk.regions.Verdict;
import ropewalk.schedule.Strategy;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
import ropewalk.viz.tree.Bough;
import ropewalk.workbench.editor.Listing;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Document;
import ropewalk.workbench.model.ProjectExport;
import ropewalk.workbench.model.Sample;
import ropewalk.workbench.model.Tie;
import ropewalk.workbench.regions.ScheduleCards;
import ropewalk.workbench.regions.TransformModel;

/** Drives the stages of C, Fortran and the loop language with the mouse and the keyboard. */
class RegionStagesTest extends AtTheWindow {

    @Test
    void aWavefrontGoesFromItsVerdictsToARun() throws Exception {
        open("wavefront.c");
        shows("#verdicts", "(i=1, j=2)");
        assertThat(robot.lookup(".loop-sign .bad").queryAll()).hasSize(2);

        robot.clickOn("#to-dependences");
        shows("#dependences", "distance (0, 1), direction (=, <)");
        click("#dependences", Tie.class::isInstance);
        await(() -> label("#selected").contains("(i=2, j=1) reads a[1][1]"));
        assertThat(session.selection().span().get().text()).isEqualTo("a[i - 1][j]");
        robot.clickOn("#kind-flow");
        shows("#dependences", "No dependences");
        robot.clickOn("Array regions");
        shows("#array-regions", "EUSE a");

        robot.clickOn("#to-schedule");
        shows("#families", "into one slice");
        click("#families", new ScheduleCards.Family(Strategy.FREE)::equals);
        shows("#schedule-instances", "9 time steps");
        assertThat(session.document().plan().get()).contains("schedule = \"free\"");
        robot.clickOn("#next-step").clickOn("#next-step");
        assertThat(label("#time-step")).isEqualTo("Step 2 of 9");
        type("#tile", "0 2");
        await(() -> label("#refusal").startsWith("Not pinned"));
        type("#tile", "2 2");
        shows("#schedule-instances", "9 tiles");

        robot.clickOn("#to-map");
        shows("#phases", "Phase 1");
        robot.clickOn("#to-code");
        await(() -> robot.lookup("#code").queryAs(Listing.class).text().contains("#pragma omp"));
        robot.clickOn("#run");
        await(() -> !session.run().running().get());
        assertThat(session.run().output().text().get()).contains("generated values at n = 6");
        shows("#run-report", "Exactly as predicted");
        RegionPicture spread =
                RegionPicture.spread(session.regions().region().getValue().orElseThrow(), Map.of("n", 6L), 4);
        assertThat(session.run().result().get().orElseThrow().record().ranks())
                .map(RunRecord.RankRecord::iterations)
                .containsExactlyElementsOf(IntStream.range(0, 4)
                        .mapToObj(rank -> spread.instances().stream()
                                .filter(instance -> spread.groupOf(instance, Grouping.RANK) == rank)
                                .count())
                        .toList());

        open("jacobi.sis");
        assertThat(robot.lookup("#to-align").tryQuery()).isPresent();
        assertThat(robot.lookup("#to-schedule").tryQuery()).isEmpty();
    }

    @Test
    void anIllegalInterchangeIsRefusedUntilTheLoopIsSkewed() throws Exception {
        open("interchange.c");
        String written = session.document().text().get();
        robot.clickOn("#to-transform");
        take("for (int i", Transformation.Kind.INTERCHANGE);
        await(() -> label(".refused-step .refusal").startsWith("Refused"));
        shows("#transformed-instances", "forbids the step");
        assertThat(session.selection().culprits().get())
                .map(Span::text)
                .containsExactlyInAnyOrder("a[i][j]", "a[i - 1][j + 1]");
        assertThat(session.document().plan().get()).isEmpty();

        take("for (int j", Transformation.Kind.SKEW);
        shows("#steps", "1. skew");
        take("for (int i", Transformation.Kind.INTERCHANGE);
        shows("#steps", "2. interchange");
        assertThat(session.document().text().get()).isEqualTo(written);
        assertThat(session.regions()
                        .judged()
                        .get()
                        .orElseThrow()
                        .program()
                        .verdicts()
                        .get(0))
                .isInstanceOf(Verdict.Parallel.class);
        assertThat(session.regions()
                        .judged()
                        .get()
                        .orElseThrow()
                        .written()
                        .verdicts()
                        .get(0))
                .isInstanceOf(Verdict.Sequential.class);

        robot.clickOn("#take-back");
        await(() -> !words("#steps").contains("2. interchange"));
        assertThat(session.document().plan().get()).contains("skew").doesNotContain("interchange");

        robot.interact(() -> session.document()
                .open(Document.Contents.of(new Sample(
                        "",
                        "copy.c",
                        "void f(int n, double *a, double *b) {\n  for (int i = 0; i < n; i++) a[i] = b[i];\n}\n",
                        ""))));
        shows("#steps", "Only on your word");
        take("for (int i", Transformation.Kind.REVERSE);
        robot.clickOn("#trust");
        shows("#steps", "1. reverse");
        assertThat(session.document().plan().get()).contains("assume-apart = true");
    }

    @Test
    void flowShowsASecondEntryAndDecomposePinsALeaf() throws Exception {
        open("second-entry.f");
        robot.clickOn("#to-flow");
        String text = session.document().text().get();
        robot.interact(() -> session.tabs()
                .active()
                .get()
                .selected()
                .set(new Buffer.Range(text.indexOf("DO I"), text.lastIndexOf("END DO"))));
        shows("#flow", "second entry");
        assertThat(label("#flow-words")).isEqualTo("The selection has 2 entries and 1 exit.");

        open("diagonals.loop");
        robot.clickOn("#to-decompose");
        type("#region-matrix", "1 0");
        await(() -> label("#refusal").contains("cannot be used"));
        assertThat(session.document().plan().get()).isEmpty();
        click("#solutions", new Bough.Choice(Matrix.parse("0 1")));
        // Two columns go to each rank, and the diagonals cross between them.
        shows("#solutions-instances", "0 0 1 1 2 2 0 0 1 1 2 2");
        shows("#solutions-instances", "arrows between ranks");
        assertThat(session.document().plan().get()).contains("C = \"[0 1]\"");
    }

    @Test
    void tuningPutsItsBestTilesInThePlan() throws Exception {
        OutsideProgram.require("a C compiler", Finished.canRun("cc"));
        open("wavefront.c");
        robot.clickOn("#to-schedule").clickOn("Tune");
        type("#tuning-size", "40");
        robot.clickOn("#tune");
        shows("#heat-map", "multiple of the best");
        robot.clickOn("#stop-tuning");
        assertThat(label("#tuning")).contains("The best tiles");
        robot.clickOn("#use-best");
        assertThat(session.document().plan().get()).contains("schedule = \"tiles\"", "tile = [");
    }

    @Test
    void aProgramRunsItsOwnMainOnThreadsAndIsExported() throws Exception {
        OutsideProgram.require("a C compiler", Finished.canRun("cc"));
        robot.interact(() -> session.document().open(Document.Contents.of(new Sample("", "own.c", """
      #include <stdio.h>
      int main(void) {
        static double a[100];
        int k = 0;
        if (scanf("%d", &k) != 1) return 1;
        for (int i = 0; i < 100; i++) a[i] = k * i;
        printf("last %.0f\\n", a[99]);
        return 0;
      }
      """, "3"))));
        robot.clickOn("#target").clickOn("OpenMP").clickOn("#run");
        shows("#run-report", "Only the time");
        assertThat(session.run().output().text().get()).isEqualTo("last 297\n");
        assertThat(session.run().status().get()).startsWith("Finished on 4 threads");

        ProjectExport export = FxToolkit.setupFixture(() -> new ProjectExport(session));
        robot.interact(() -> {
            export.folder().set(folder.resolve("out").toString());
            export.export();
        });
        await(() -> export.outcome().get().state() != ProjectExport.State.WORKING);
        assertThat(folder.resolve("out/own.c")).content().contains("scanf", "Ropewalk");
    }

    private void open(String name) throws TimeoutException {
        robot.interact(() -> session.document()
                .open(Document.Contents.of(Sample.bundled().stream()
                        .filter(sample -> sample.fileName().equals(name))
                        .findFirst()
                        .orElseThrow())));
        await(() -> !session.plan().isBusy());
    }

    /** At the loop that starts so in the transformed text. */
    private void take(String loop, Transformation.Kind kind) throws TimeoutException {
        robot.interact(() -> {
            Source source =
                    session.regions().judged().get().orElseThrow().unit().source();
            session.regions().selectAt(source, source.text().indexOf(loop));
        });
        click(
                "#steps",
                subject -> subject instanceof TransformModel.Offer offer
                        && offer.edit().kind() == kind
                        && offer.edit().at().endsWith(loop.substring(loop.length() - 1)));
    }

    private void shows(String id, String text) throws TimeoutException {
        await(() -> words(id).contains(text));
    }
}
