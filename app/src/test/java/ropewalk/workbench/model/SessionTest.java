package ropewalk.workbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.cost.RunRecord;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Reference;
import ropewalk.viz.draw.Figure;

class SessionTest {
    private static final BooleanProperty SHOWING = new SimpleBooleanProperty(true);

    private final HomeThread home = new HomeThread();
    private final ScriptedPrompts prompts = new ScriptedPrompts();
    private Session session;
    private FileCommands files;

    @TempDir
    Path folder;

    @BeforeEach
    void open() {
        session = new Session(
                new Workers(home),
                new Preferences(folder.resolve("preferences")),
                new Launcher(new ProgramCache(folder.resolve("cache"))));
        files = new FileCommands(session, prompts);
        settle();
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void everySampleFillsEveryStage() {
        PictureModel pictures = new PictureModel(session, SHOWING);
        TreeModel tree = new TreeModel(session, SHOWING);
        AlignModel align = new AlignModel(session, SHOWING);
        align.programShown().set(true);
        List<Derived<?>> views = List.of(
                new GraphModel(session, SHOWING).drawing(),
                align.frames(),
                align.program(),
                tree.drawing(),
                pictures.spaces(array -> true),
                pictures.mapping());
        for (Sample sample : session.samplesByTopic().get("thesis")) {
            files.open(sample);
            settle(views.toArray(Derived<?>[]::new));
            assertThat(views).as(sample.name()).allSatisfy(view -> {
                assertThat(view.failure().get()).isNull();
                assertThat(view.get()).isPresent();
            });
            TreeModel.Drawing drawing = tree.drawing().get().orElseThrow();
            assertThat(drawing.root().leaves())
                    .contains(nest().matrix())
                    .allMatch(leaf -> drawing.costs().get(leaf).isPresent());
        }
    }

    @Test
    void anErrorKeepsTheLastGoodPlanUntilItIsMended() {
        PlannedNest good = nest();
        edit("x[i-1,j]", "y[i-1,j]");

        assertThat(session.program().stale().get()).isTrue();
        assertThat(nest()).isEqualTo(good);
        assertThat(session.problems().gravest().orElseThrow().span().text()).isEqualTo("y");

        edit("y[i-1,j]", "x[i-2,j]");
        assertThat(session.program().stale().get()).isFalse();
        assertThat(nest().nest().references()).extracting(Reference::text).contains("x[i-2,j]");
    }

    @Test
    void aClickInTheSourceSelectsTheReferenceToAlign() {
        AlignModel align = new AlignModel(session, SHOWING);
        session.selectAt(session.document().text().get().indexOf("i,j+1"));
        settle(align.frames());

        AlignModel.Frames frames = align.frames().get().orElseThrow();
        assertThat(frames.nest().references().get(frames.reference()).text()).isEqualTo("x[i,j+1]");
        align.step(-1);
        assertThat(align.position()).isEqualTo("The problem");
        align.step(Integer.MAX_VALUE);
        assertThat(frames.figures().get(align.frame()).words()).contains("t = 0 −1");
    }

    @Test
    void choicesAreUndoneAndRedone() {
        Matrix automatic = nest().matrix();
        choose("1 1");
        session.plan().history().undo();
        settle();
        assertThat(nest().matrix()).isEqualTo(automatic);
        assertThat(session.document().modified().get()).isFalse();

        session.plan().history().redo();
        settle();
        assertThat(nest().matrix()).isEqualTo(Matrix.parse("1 1"));
    }

    @Test
    void aPinThatDoesNotFitIsRefusedWithItsReason() {
        PinActions pins = new PinActions(session.plan());
        pins.setMatrix("1 0 0");
        assertThat(pins.refusal().get()).contains("3 columns");
        pins.setOffset("one");
        assertThat(pins.refusal().get()).contains("'one' is not a list of integers");
        pins.setGrid("3x3");
        assertThat(pins.refusal().get()).contains("9 ranks");
        assertThat(session.document().plan().get()).isEmpty();

        pins.setMapping("cyclic");
        settle();
        assertThat(pins.refusal().get()).isEmpty();
        assertThat(nest().plan()
                        .decompositionOf(nest().nest())
                        .orElseThrow()
                        .template()
                        .mapping())
                .isEqualTo(Mapping.parse("cyclic"));
    }

    @Test
    void aPlanIsSavedLoadedAndReportedOnceItsNestIsGone() {
        choose("0 1");
        prompts.file = Optional.of(folder.resolve("mine.sis"));
        files.save();
        settle();
        files.close(session.tabs().active().get());
        files.open(folder.resolve("mine.sis"));
        settle();
        assertThat(nest().matrix()).isEqualTo(Matrix.parse("0 1"));
        assertThat(session.document().modified().get()).isFalse();

        session.document().text().set(Document.Contents.untitled().source().text());
        settle();
        assertThat(session.problems().gravest().orElseThrow().message()).contains("relax.1");
        session.plan().forgetLost();
        settle();
        assertThat(session.problems().gravest()).isEmpty();
    }

    @Test
    void aDamagedPlanFileIsReportedAndNotUsed() throws IOException {
        Files.writeString(folder.resolve("a.plan.toml"), "format = = 1");
        files.open(Files.writeString(
                folder.resolve("a.sis"), session.document().text().get()));
        settle();

        assertThat(session.problems().gravest().orElseThrow().render())
                .startsWith("a.plan.toml:1")
                .contains("not used");
        assertThat(nest().matrix().isZero()).isFalse();
    }

    @Test
    void theKeptPlanIsComparedWithThePresentOne() {
        choose("1 0");
        Derived<Figure> comparison = new PictureModel(session, SHOWING)
                .comparison(
                        new SimpleObjectProperty<>(Optional.of(session.plan().request())));
        choose("1 0; 0 1");
        settle(comparison);

        // One row of 1000 reals each way across 3 cuts, against half a row each way across 4.
        assertThat(comparison.get().orElseThrow().words())
                .contains("Bytes 24.0 kB Messages ✓ 6", "Bytes ✓ 16.0 kB Messages 8");
    }

    @Test
    void aProgramOfTwoFilesRunsFromAnyEntry() throws IOException {
        session.document()
                .text()
                .set(
                        "define first\nglobal twice(n: integer returns integer)\nfunction first(n: integer returns integer) twice(n) + 1 end function\n");
        session.document().input().set("20");
        prompts.file = Optional.of(Files.writeString(
                folder.resolve("twice.sis"),
                "define twice\nfunction twice(n: integer returns integer) 2 * n end function\n"));
        files.link();
        settle();
        session.program().entry().set(Optional.of("first"));
        run();

        assertThat(session.run().output().text().get().strip()).isEqualTo("41");
    }

    @Test
    void generatedInputRunsWithThePredictedTrafficAndAFaultLeadsToItsPlace() {
        files.open(session.samplesByTopic().get("thesis").stream()
                .filter(sample -> sample.name().equals("matmul"))
                .findFirst()
                .orElseThrow());
        choose("1 0 0");
        session.run().input().generate();
        home.runUntil(() -> session.document().input().get().startsWith("10"));
        run();
        RunModel.Result result = session.run().result().get().orElseThrow();
        assertThat(result.predicted()).contains(result.record().measured());
        assertThat(result.record().ranks())
                .extracting(RunRecord.RankRecord::iterations)
                .hasSize(4)
                .allMatch(count -> count > 0);

        session.document().input().set(session.document().input().get().replaceFirst("10", "11"));
        run();
        assertThat(session.run().result().get()).isEmpty();
        assertThat(session.selection().span().get().text()).matches("(a\\[i,k]|b\\[k,j]).*");

        session.document().input().set("5\n  oops");
        run();
        assertThat(session.problems().gravest().orElseThrow().span().position()).isEqualTo("input:2:3");
    }

    @Test
    void stopKillsAProgramThatNeverEnds() throws Exception {
        session.document().text().set("""
                define main
                function main(n: integer returns integer)
                  for initial i := n while i ~= 0 repeat i := old i + 2 returns value of i end for
                end function
                """);
        session.document().input().set("1");
        List<ProcessHandle> others = ProcessHandle.current().children().toList();
        session.run().start();
        Optional<ProcessHandle> child = Optional.empty();
        while (child.isEmpty() && session.run().running().get()) {
            Thread.sleep(50);
            home.runUntil(() -> true);
            child = ProcessHandle.current()
                    .children()
                    .filter(process -> !others.contains(process))
                    .findAny();
        }
        session.run().stop();
        child.orElseThrow().onExit().get(1, TimeUnit.MINUTES);
        settle();

        assertThat(session.run().running().get()).isFalse();
        assertThat(session.run().status().get()).isEqualTo("The run was stopped.");
        assertThat(session.run().fault().get()).isEmpty();
    }

    private void run() {
        session.run().start();
        home.runUntil(() -> !session.run().running().get());
    }

    private void choose(String c) {
        settle();
        session.plan().choose(Matrix.parse(c));
        settle();
    }

    private void edit(String from, String to) {
        session.document().text().set(session.document().text().get().replace(from, to));
        settle();
    }

    private PlannedNest nest() {
        return session.plan().nest().getValue().orElseThrow();
    }

    private void settle(Derived<?>... views) {
        home.runUntil(() -> !files.isBusy()
                && !session.plan().isBusy()
                && Arrays.stream(views).noneMatch(view -> view.busy().get()));
    }
}
