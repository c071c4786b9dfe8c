package ropewalk.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.choice.Choices;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.testing.Repository;

/** Works through every lesson. The answers and figures here follow from the definitions, not from the analysis. */
class BundledLessonsTest {
    /** The answers to a lesson's questions, and the figures in its text, each in order and split by bars. */
    record Worked(String name, String answers, String figures) {}

    static List<Worked> lessons() {
        return List.of(
                new Worked("01-forall", "2 | The body | Each step | 16", "3"),
                new Worked(
                        "02-references",
                        "2, -3 | 0 1; 1 0 | 1 -1 | 0 0 1; 0 1 0 | The element depends",
                        "[1 0; 0 1] | (-1, 0) | [1 0 0; 0 1 0]"),
                new Worked(
                        "03-alignment",
                        "The transpose of T | 0 1; 1 0 | -2, 1 | 1/2 | A second copy",
                        "[0 1; 1 0] | (-1, 2) | [2] | [1] | [1 0; 0 1] | [0 1; 1 0] | 192"),
                new Worked(
                        "04-no-alignment",
                        "Iterations that | x[j] | 1 0 | C: 0 0 1",
                        "[0 1 0; 0 1 0; 0 0 1] | [1 0] | 768"),
                new Worked(
                        "05-decomposition",
                        "C: 0 1 | 0 1 | 1 0 | C: 1 1",
                        "[1 0] | [1 0] | [0 1; 1 0] | [1 0] | 192 | 12 | [0 1]"),
                new Worked("06-solution-tree", "[0 1] | C: -1 1 | 4 | C: 1 -1", "[0 1] | [0 1] | [1 -1] | 192"),
                new Worked(
                        "07-mappings",
                        "0 | 0 | mapping: cyclic | It would send more",
                        "3 | 1.2 | 3 | 10 | 58 | 1.71 | 24 | 128"),
                new Worked("08-halos", "40 | 24 | 8 | 1,056 | C: 0 1; 1 0", "6 | 24 | 288 | 1,920 | 768 | 48 | 30"),
                new Worked(
                        "09-replication",
                        "96 | b | C: 1 0 0; 0 1 0 | 14336",
                        "[1 0 0] | 768 | 15,360 | 1,152 | 6,144 | 576"),
                new Worked("10-reductions", "14 | All the terms | C: 1 0", "6 | 36,000 | [0 1] | 96"),
                new Worked(
                        "11-dependences",
                        "1, -1 | The loop over i | 39 | 10 | schedule: free | 18 | 37",
                        "(1, 1) | 25 | 4 | 25 | 9"),
                new Worked("12-tiles", "9 | tile: 6,7 | S2 at (k + 1, j) | Each tile runs | 5 | tile: 2,2", "15 | 9"));
    }

    @Test
    void everyLessonIsWorked() {
        assertThat(Repository.files("sample-programs/lessons", ".md").stream().map(Repository::stem))
                .containsExactlyElementsOf(lessons().stream().map(Worked::name).toList());
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void theFiguresAreTrueAndOnlyRightAnswersPass(Worked worked) {
        Path file = Repository.path("sample-programs/lessons/" + worked.name() + ".md");
        Lesson lesson = LessonFile.read(new Source(file.toString(), Repository.read(file)), file.getParent());

        assertThat(lesson.steps().stream()
                        .flatMap(step -> step.blocks().stream())
                        .flatMap(BundledLessonsTest::phrases)
                        .flatMap(phrase -> phrase.runs().stream())
                        .filter(run -> run.styles().contains(Phrase.Style.COMPUTED))
                        .map(Phrase.Run::text))
                .containsExactlyElementsOf(parts(worked.figures()));

        List<String> answers = parts(worked.answers());
        assertThat(lesson.questions()).hasSameSizeAs(answers);
        for (Lesson.Step step : lesson.steps()) {
            for (Question question : step.questions()) {
                assertThat(question.explanation().plain()).isNotEmpty();
                answer(question, step.view(), answers.get(lesson.questions().indexOf(question)));
            }
        }
    }

    private static void answer(Question question, View view, String answer) {
        String prompt = question.prompt().plain();
        if (question.task() instanceof Task.Typed typed) {
            assertThat(typed.check(answer)).as(prompt).isEqualTo(Verdict.RIGHT);
            assertThat(typed.check(typed.answer())).as(prompt).isEqualTo(Verdict.RIGHT);
            assertThat(typed.check("77").outcome()).as(prompt).isEqualTo(Verdict.Outcome.WRONG);
        } else if (question.task() instanceof Task.Choice choice) {
            assertThat(IntStream.range(0, choice.options().size())
                            .filter(index -> choice.check(index).isRight())
                            .mapToObj(
                                    index -> choice.options().get(index).text().plain()))
                    .singleElement()
                    .asString()
                    .startsWith(answer);
        } else {
            Task.Goal goal = (Task.Goal) question.task();
            assertThat(goal.check(choices(view, answer))).as(prompt).isEqualTo(Verdict.RIGHT);
            boolean sisal = view.program().fileName().endsWith(".sis");
            assertThat(goal.check(choices(view, sisal ? "C: 0" : "schedule: original and tile: auto"))
                            .outcome())
                    .as(prompt)
                    .isEqualTo(Verdict.Outcome.WRONG);
            assertThat(goal.check(Choices.NONE).remark().plain())
                    .startsWith(sisal ? "Choose a C yourself" : "Choose a schedule yourself");
        }
    }

    private static Choices choices(View view, String settings) {
        Scene scene = Scene.of(view, view.program().compilation());
        return Scenery.changed(scene, Entry.ofPhrase(settings, Span.NONE))
                .view()
                .choices();
    }

    private static Stream<Phrase> phrases(Block block) {
        if (block instanceof Question question) {
            Stream<Phrase> options = question.task() instanceof Task.Choice choice
                    ? choice.options().stream().flatMap(option -> Stream.of(option.text(), option.reply()))
                    : Stream.empty();
            return Stream.of(
                            Stream.of(question.prompt()),
                            options,
                            question.hints().stream(),
                            Stream.of(question.explanation()))
                    .flatMap(part -> part);
        } else if (block instanceof Block.Table table) {
            return table.rows().stream().flatMap(List::stream);
        } else if (block instanceof Block.Item item) {
            return item.blocks().stream().flatMap(BundledLessonsTest::phrases);
        } else if (block instanceof Block.Aside aside) {
            return aside.blocks().stream().flatMap(BundledLessonsTest::phrases);
        }
        return block instanceof Block.Paragraph paragraph ? Stream.of(paragraph.text()) : Stream.empty();
    }

    private static List<String> parts(String text) {
        return List.of(text.split(" \\| ", -1));
    }
}
