package ropewalk.lesson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

class LessonFileTest {
    /** Six lines that leave a view open. */
    private static final String START = "# Title\n\n## Step\n```view\nsample: stencils/five-point.sis\nC: 1 0\n";

    @TempDir
    Path folder;

    /** In these texts, a tilde ends a line and Q opens a question. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "rank: 4~``` | 7 | 'rank' is not a setting",
                "ranks: 0~``` | 7 | from 1 to 64",
                "size 8~``` | 7 | expected 'key: value'",
                "stage: maps~``` | 7 | not one of the stages source, if1",
                "nest: relax.1~``` | 7 | the program has main.1",
                "reference: u[j,i]~``` | 7 | it reads u[i-1,j]",
                "C: 1 0 0~size: 4~``` | 7 | has 3 columns",
                "C: 1 0; 1~``` | 7 | same length",
                "mapping: round~``` | 7 | not a mapping",
                "grid: 3x3~``` | 7 | has 9 ranks",
                "D of v: 1 0~``` | 7 | no array v",
                "check: bytes < 10~``` | 7 | bytes: 192, and should be below 10",
                "check: C < 1 0~``` | 7 | only numbers",
                "size: 4 | 4 | never closed",
                "```~Some text,~and `= bites`. | 9 | 'bites' is not a figure",
                "```~`= rank of (9, 9)` | 8 | not an iteration",
                "```~`= iterations on 4` | 8 | from 0 to 3",
                "```~`= rank of (1, 1) with size: 5000` | 8 | too many iterations",
                "```~![a picture](a.png) | 8 | cannot show an image",
                "```~```questoin~ask: Why?~``` | 8 | 'questoin' block cannot stand here",
                "```~```view~``` | 8 | only one view",
                "```~## Next~```view~sample: smooth~``` | 10 | there is no sample",
                "```~## Next~```view~program: absent.sis~``` | 10 | there is no file",
                "```~Q~answer: 3~``` | 8 | has no 'ask'",
                "```~Q~ask: Why?~``` | 8 | either an answer, or options, or goals",
                "```~Q~ask: Why?~answer: 3~tip: Think.~``` | 11 | 'tip' is not one of",
                "```~Q~ask: Why?~answer: needs~``` | 10 | only numbers and matrices",
                "```~Q~ask: Why?~wrong: No~wrong: Never~``` | 8 | 0 of 2 are right",
                "```~Q~ask: Why?~option: Yes~wrong: No~``` | 10 | followed by 'when",
                "```~Q~ask: Do it.~goal: bytes = 0~solution: C: 0 1~``` | 11 | does not pass",
                "```~Q~ask: Do it.~goal: bytes~solution: C: 0 1~``` | 10 | expected a condition",
                "```~Q~ask: Do it.~goal: bytes > 0~solution: C: 0 1~``` | 8 | already meets"
            })
    void aMistakeIsReportedAtItsLine(String rest, int line, String cause) {
        assertRefused(START + rest.replace("~Q~", "~```question~").replace('~', '\n'), line, cause);
    }

    @Test
    void aLessonNeedsATitleAStepAndAProgram() {
        assertRefused("", 1, "starts with its title");
        assertRefused("# Title\n\nSummary.\n\nMore.\n", 5, "comes the first step");
        assertRefused("# Title\n\n## Step\n\nText.\n", 3, "needs a view");
    }

    @Test
    void aFileAsWindowsSavesItReadsTheSame() {
        String clean = START
                + "```\nCafé: `= bytes` bytes,\nand C = `= C`.\n\n```question\nask: How\n  many?\nanswer: messages\n```\n";
        Lesson saved = read("\uFEFF" + clean.replace("\n  ", "\n\t").strip().replace("\n", "\r\n"));

        assertThat(saved.title()).isEqualTo("Title");
        assertThat(saved.steps().get(0).blocks().get(0))
                .isEqualTo(read(clean).steps().get(0).blocks().get(0));
        assertThat(saved.questions().get(0).prompt().plain()).isEqualTo("How many?");
        assertRefused("\uFEFF" + (START + "ranks: x\n```").replace("\n", "\r\n"), 7, "whole number");
    }

    @Test
    void aTeachersProgramIsAnalysedAndNotRun() throws IOException {
        Files.writeString(folder.resolve("endless.sis"), """
                define main
                function main(n: integer; a: array[real] returns array[real], integer)
                  for i in 1, n returns array of a[i+3] end for,
                  for initial k := 0 while k >= 0 repeat k := old k * 1 returns value of k end for
                end function
                """);
        Files.writeString(folder.resolve("endless.in"), "1 [4: 0.5]");
        Lesson lesson = read("# T\n## S\n```view\nprogram: endless.sis\n```\n`= t of a[i + 3]`");

        assertThat(lesson.steps().get(0).view().program().input()).isEqualTo("1 [4: 0.5]");
        assertThat(lesson.steps().get(0).blocks())
                .containsExactly(new Block.Paragraph(
                        new Phrase(List.of(new Phrase.Run("(-3)", Set.of(Phrase.Style.COMPUTED))))));

        Files.writeString(folder.resolve("endless.sis"), "define main\nfunction main(");
        assertRefused("# T\n## S\n```view\nprogram: endless.sis\n```\n", 4, "does not compile: endless.sis:2:");
    }

    @Test
    void aViewLastsUntilAnotherProgramIsNamed() {
        List<View> views = read(
                        START
                                + "ranks: 2\nreference: u[i,j-1]\n```\n## Same\n## Other\n```view\nsample: stencils/ring.sis\n```")
                .steps()
                .stream()
                .map(Lesson.Step::view)
                .toList();

        assertThat(views.get(0).reference()).isEqualTo(2);
        assertThat(views.get(1)).isEqualTo(views.get(0));
        assertThat(views.get(2).ranks()).isEqualTo(4);
        assertThat(views.get(2).choices().saved()).isEmpty();
    }

    @Test
    void anyMemberOfAFamilyOfAlignmentsIsRight() throws IOException {
        Files.writeString(folder.resolve("diagonal.sis"), """
                define main
                function main(n: integer; a: array[array[real]] returns array[real])
                  for i in 1, n returns array of a[i,i] end for
                end function
                """);
        Task.Typed task =
                typed("# T\n## S\n```view\nprogram: diagonal.sis\ncheck: alignments of a[i,i] = many\n", "T of a[i,i]");

        assertThat(List.of("1 0", "[0, 1]", "1/2 1/2", "3 −2"))
                .allMatch(t -> task.check(t).isRight());
        assertThat(task.check("1 1").remark().plain()).isEqualTo("That makes T·F = [2], and L is [1].");
        assertThat(task.check("1; 0").remark().plain()).isEqualTo("It has 1 row and 2 columns.");
        assertThat(task.check("x").outcome()).isEqualTo(Verdict.Outcome.UNREADABLE);
    }

    @Test
    void aNumberMayBeGroupedButADecimalCommaIsNotMisread() {
        Task.Typed task = typed(START, "1200");

        assertThat(List.of("1200", " 1,200 ", "1 200", "1200.0"))
                .allMatch(text -> task.check(text).isRight());
        assertThat(task.check("1300").remark().plain()).isEqualTo("It is less than that.");
        assertThat(List.of("12,00", "", "many"))
                .allMatch(text -> task.check(text).outcome() == Verdict.Outcome.UNREADABLE);
    }

    @Test
    void theManualsExampleIsALesson() {
        String manual = Repository.read(Repository.path("docs/lessons.md"));

        assertThat(read(manual.split("````(markdown)?\\R", -1)[1]).questions()).hasSize(3);
    }

    private Task.Typed typed(String openView, String answer) {
        return (Task.Typed) read(openView + "```\n```question\nask: What?\nanswer: " + answer + "\n```")
                .questions()
                .get(0)
                .task();
    }

    private void assertRefused(String text, int line, String cause) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(CompileError.class)
                .hasMessageStartingWith("mine.md:" + line + ":")
                .hasMessageContaining(cause);
    }

    private Lesson read(String text) {
        return LessonFile.read(new Source("mine.md", text), folder);
    }
}
