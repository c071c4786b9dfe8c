package ropewalk.workbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.PlanFile;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.lesson.View;
import ropewalk.linear.Matrix;
import ropewalk.source.Source;

class CourseTest {
    private static final String TWICE = """
            define main
            type Grid = array[array[real]];
            function flip(n: integer; a: Grid returns Grid)
              for i in 1, n cross j in 1, n returns array of a[j,i] + 1.0 end for
            end function
            function main(n: integer; a: Grid returns Grid)
              flip(n, flip(n, a))
            end function
            """;

    private final HomeThread home = new HomeThread();
    private Session session;
    private Course course;

    @TempDir
    Path folder;

    @BeforeEach
    void start() {
        session = new Session(
                new Workers(home),
                new Preferences(folder.resolve("preferences")),
                new Launcher(new ProgramCache(folder.resolve("cache"))));
        course = session.course();
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void everyStepShowsWhatItsLessonSaysAndLeavesNothingToSave() {
        course.list();
        settle();
        List<Handout> lessons = ((Course.Catalogue) course.page().get())
                .handouts().stream().filter(handout -> !handout.isAssignment()).toList();
        assertThat(lessons).hasSizeGreaterThanOrEqualTo(8);
        for (Handout handout : lessons) {
            course.open(handout);
            settleAny();
            LessonModel model = (LessonModel) course.page().get();
            for (int step = 0; step < model.lesson().steps().size(); step++) {
                model.turnTo(step);
                Compiled shown = settleAny();
                View view = model.step().view();
                assertThat(session.document().text().get())
                        .isEqualTo(view.program().text());
                assertThat(session.document().modified().get()).isFalse();
                assertThat(session.tabs().all()).hasSize(1);
                assertThat(session.selection().phase().get().name())
                        .isEqualTo(view.stage().name());
                assertThat(shown.settings().plain()).isTrue();
                assertThat(shown.settings().choices()).isEqualTo(view.choices());
                assertThat(shown.settings().ranks()).isEqualTo(view.ranks());
                if (shown instanceof Compilation) {
                    assertThat(shown.settings().parameters().values()).containsOnly((long) view.size());
                } else {
                    assertThat(session.plan().pictureSize().get()).isEqualTo(view.size());
                    assertThat(session.regions().colour().get())
                            .isEqualTo(view.look().colour());
                }
            }
        }
    }

    @Test
    void anAssignmentsPlanHoldsOnlyWhatTheStudentChose() throws IOException {
        course.open(assignment(3));
        settle();
        session.selection().nest().set("flip.1#2");
        settle();
        session.plan().choose(Matrix.parse("0 1"));
        Compilation shown = settle();

        assertThat(shown.nests().stream().map(shown.plan()::matrixOf).map(Matrix::toString))
                .containsExactly("[0 0]", "[0 1]");
        assertThat(PlanFile.read(new Source("plan", session.document().plan().get()))
                        .saved())
                .singleElement()
                .matches(saved -> saved.key().id().equals("flip.1#2"));

        session.document().open(Document.Contents.untitled());
        assertThat(settle().plan().isDistributed()).isTrue();
        course.restore();
        shown = settle();
        assertThat(shown.plan().matrixOf(shown.nests().get(1))).hasToString("[0 1]");
        assertThat(shown.settings().ranks()).isEqualTo(3);
        assertThat(folder.resolve("twice.plan.toml")).doesNotExist();
    }

    @Test
    void anAssignmentMayHaveSeveralFilesAndAnEntry() throws IOException {
        Files.writeString(folder.resolve("top.sis"), """
                define start
                global twice(x: real returns real)
                function start(n: integer; a: array[real] returns array[real])
                  for i in 1, n returns array of twice(a[i]) end for
                end function
                """);
        Files.writeString(
                folder.resolve("part.sis"), "define twice function twice(x: real returns real) x + x end function");
        course.open(Files.writeString(folder.resolve("two.assignment.toml"), """
                format = 1
                program = ["top.sis", "part.sis"]
                entry = "start"
                ranks = 2
                sizes = { n = 6 }
                budget = { bytes = 0, imbalance = 1.1 }
                """));
        settle();
        course.restore();

        assertThat(settle().sources()).hasSize(2);
        assertThat(session.program().nests())
                .singleElement()
                .matches(nest -> nest.id().equals("start.1"));
        assertThat(session.plan().answersHidden().getValue()).isTrue();
    }

    @Test
    void aFileThatCannotBeUsedSaysWhy() throws IOException {
        course.open(assignment(100));
        settle();
        assertThat(((Course.Faulty) course.page().get()).message()).contains("at most 64 ranks");

        course.open(Files.write(folder.resolve("latin.md"), new byte[] {'#', ' ', (byte) 0xE9}));
        settle();
        assertThat(((Course.Faulty) course.page().get()).message()).contains("not UTF-8");
    }

    private Path assignment(int ranks) throws IOException {
        Files.writeString(folder.resolve("twice.sis"), TWICE);
        return Files.writeString(
                folder.resolve("twice.assignment.toml"),
                "format = 1\nprogram = \"twice.sis\"\nranks = " + ranks
                        + "\n[sizes]\nn = 12\n[budget]\nbytes = 0\nimbalance = 1.1\n");
    }

    private Compilation settle() {
        return (Compilation) settleAny();
    }

    private Compiled settleAny() {
        home.runUntil(() -> !(course.page().get() instanceof Course.Opening)
                && !session.plan().isBusy());
        return session.regions()
                .judged()
                .get()
                .<Compiled>map(Judged::program)
                .orElseGet(() -> session.plan().planned().get().orElseThrow().compilation());
    }
}
