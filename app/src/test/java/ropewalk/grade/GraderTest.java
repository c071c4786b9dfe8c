package ropewalk.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Choices;
import ropewalk.choice.PlanFile;
import ropewalk.compile.Compilation;
import ropewalk.cost.NestCost;
import ropewalk.launch.Launcher;
import ropewalk.launch.ProgramCache;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

class GraderTest {
    private static final Launcher LAUNCHER = new Launcher(new ProgramCache(Repository.path("app/target/test-cache")));
    private static final Assignment PLATE =
            AssignmentFile.read(Repository.path("sample-programs/assignments/plate.assignment.toml"));
    private static final String TILES = "C = \"1 0; 0 1\"";
    private static final String STRIPS = "C = \"1 0\"";

    /** The first loop copies, and the sequential loop after it walks along the first row. */
    private static final String WALK = """
            define main
            type Grid = array[array[integer]];
            function main(n: integer; a: Grid returns integer)
              let b := for i in 1, n cross j in 1, n returns array of a[i,j] + 1 end for
              in for initial k := 0; s := 0 while k < n repeat k := old k + 1; s := old s + b[1,k]
                 returns value of s end for
              end let
            end function
            """;

    private static Choices plan(String text) {
        return PlanFile.read(new Source("plan", "format = 1\n" + text));
    }

    private static String both(String spread, String change) {
        return "[[nest]]\nid = \"spread.1\"\n" + spread + "\n[[nest]]\nid = \"change.1\"\n" + change + "\n";
    }

    private static Grade grade(String text) {
        return new Grader(PLATE, LAUNCHER).grade(plan(text));
    }

    private static Assignment assignment(String program, String text) {
        return AssignmentFile.read(
                new Source("a.toml", "format = 1\nprogram = \"p.sis\"\n" + text), name -> new Source(name, program));
    }

    @Test
    void tilesMeetTheSampleBudgetWithTheFiguresCountedByHand() {
        // Ten steps across four cuts, both ways, 88 inner points each; then a reduction of 16 messages.
        long bytes = 10 * 4 * 2 * 88 * 4 + 16 * 4;
        // The middle rank has 30 × 30 points of two arrays, and a halo of 120.
        assertThat(grade(both(TILES, TILES)))
                .isEqualTo(new Grade(new Figures(bytes, 10 * 24 + 16, 1, 2 * 900 * 4 + 120 * 4), List.of()));
    }

    @Test
    void everyTripOfALoopCounts() {
        assertThat(grade(both(STRIPS, STRIPS)).reasons())
                .containsExactly("traffic is 56,384 bytes, over the budget of 30,000 bytes");
    }

    @Test
    void aNestLeftToTheSolverIsNotAnswered() {
        Grade grade = grade(both(TILES, "mapping = \"block\"\ngrid = \"3x3\""));
        assertThat(grade.reasons()).containsExactly("change.1 is not answered: the plan leaves its C to the solver");
        assertThat(grade.figures()).as("the solver's figures").isNull();
        assertThat(PLATE.unanswered(Choices.NONE)).containsExactly("spread.1", "change.1");
    }

    @Test
    void weightsAreRefused() {
        assertThat(grade("weights = [1000]\n" + both(TILES, TILES)).reasons())
                .singleElement()
                .asString()
                .contains("weights");
    }

    @Test
    void sendingNothingBySharingNothingFails() {
        Grade sequential = grade(both("C = \"0 0\"", "C = \"0 0\""));
        assertThat(Objects.requireNonNull(sequential.figures()).bytes()).isZero();
        assertThat(sequential.reasons()).contains("spread.1 is kept sequential, and has to be distributed");

        String hoarded = STRIPS + "\nmapping = \"block-cyclic:1000\"";
        assertThat(grade(both(hoarded, hoarded)).reasons())
                .contains("imbalance of spread.1 is 9.000, over the budget of 1.05")
                .anyMatch(reason -> reason.startsWith("memory is 64,800 bytes"));
    }

    @Test
    void aChoiceThatIsNotUsedFailsThePlan() {
        assertThat(grade(both(TILES + "\ngrid = \"2x2\"", TILES)).reasons())
                .singleElement()
                .asString()
                .contains("the grid 2x2 has 4 ranks, and the run has 9");
        assertThat(grade(both(TILES, TILES) + "[[nest]]\nid = \"other.1\"\nC = \"1\"")
                        .reasons())
                .singleElement()
                .asString()
                .contains("other.1");
        assertThat(grade(both("C = \"1 0 0\"", TILES)).reasons())
                .hasSize(2)
                .anyMatch(reason -> reason.startsWith("spread.1 is not answered"));
    }

    @Test
    void trafficOutsideTheNestsCounts() {
        Assignment walk = assignment(WALK, "ranks = 4\n[sizes]\nn = 8\n[budget]\nbytes = 0\nimbalance = 1");
        Grade grade = new Grader(walk, LAUNCHER).grade(plan("[[nest]]\nid = \"main.1\"\n" + STRIPS));
        assertThat(grade.reasons()).containsExactly("traffic is " + 3 * 8 * 4 + " bytes, over the budget of 0 bytes");
    }

    @Test
    void aNestThatIsNotAskedStaysSequentialAndTheSolverHasNoSay() {
        Assignment half = assignment(
                PLATE.compilation().sources().get(0).text(),
                "ranks = 9\nsequential = [\"change.1\"]\n[sizes]\nn = 90\nsteps = 1\n"
                        + "[budget]\nbytes = 1_000_000\nimbalance = 1");
        Choices choices = plan("[[nest]]\nid = \"spread.1\"\n" + TILES);
        assertThat(half.withoutSolver(choices).plan().decompositions()).containsOnlyKeys("spread.1");
        assertThat(new Grader(half, LAUNCHER).grade(choices).reasons()).isEmpty();
    }

    @Test
    void everyRankOfALargeMachineIsCounted() {
        // 41 rows dealt in turn to 40 ranks: the first alone has two.
        Compilation wide = assignment(WALK, "ranks = 40\n[sizes]\nn = 41\n[budget]\nbytes = 0\nimbalance = 1")
                .under(plan("[[nest]]\nid = \"main.1\"\nmapping = \"cyclic\"\n" + STRIPS));
        NestCost load = wide.planner().exactCostOf(wide.plan(), wide.nests().get(0));
        assertThat(load.imbalance()).isEqualTo(2.0 * 40 / 41);
        assertThat(load.memoryBytes()).isEqualTo(2 * 2 * 41 * 4);
    }

    @Test
    void aRunThatDoesNotEndIsStopped() {
        Assignment endless = assignment(
                WALK.replace("k := old k + 1", "k := 1"),
                "ranks = 2\n[sizes]\nn = 8\n[budget]\nbytes = 999\nimbalance = 1");
        assertThat(new Grader(endless, LAUNCHER, Duration.ofSeconds(1))
                        .grade(plan("[[nest]]\nid = \"main.1\"\n" + STRIPS))
                        .reasons())
                .containsExactly("the run was stopped after 1 s");
    }
}
