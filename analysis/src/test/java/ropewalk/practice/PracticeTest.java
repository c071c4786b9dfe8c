package ropewalk.practice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import ropewalk.linear.Elimination;
import ropewalk.linear.GaussJordan;
import ropewalk.linear.Matrix;

class PracticeTest {
    private static final Practice SKEW = practice("1 1; 0 2", "1 0; 0 1");

    @Test
    void theSolversOwnNotationLeadsToItsOwnOutcome() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Matrix access =
                    Matrix.of(1 + random.nextInt(3), 3, (row, column) -> new BigFraction(random.nextInt(5) - 2));
            Matrix written = Matrix.identity(1 + random.nextInt(3), 3);
            Elimination elimination = GaussJordan.reduce(access.transpose(), written.transpose());
            Practice practice = Practice.of(access, written);
            for (Elimination.Step step : elimination.steps()) {
                practice = practice.hint().enter(step.operation().notation());
                assertThat(practice.current()).isEqualTo(step.after());
            }
            Practice reduced = practice.hint();
            assertThat(elimination
                            .solution()
                            .map(x -> reduced.enter("T = " + x.transpose()))
                            .orElseGet(reduced::deny)
                            .verdict())
                    .isEqualTo(Practice.Verdict.SOLVED);
            assertThat(reduced.deny().verdict() == Practice.Verdict.WRONG)
                    .isEqualTo(elimination.solution().isPresent());
        }
    }

    @Test
    void operationsAreReadAsStudentsWriteThem() {
        for (String text :
                List.of("r2 = r2/2 - r1/2", "R2 <- 1/2 R2 − (1/2)*R1", "-R1/2 + R2/2 -> R2", "R2 := R2/2 + -1/2R1")) {
            assertThat(SKEW.enter(text).current()).as(text).isEqualTo(Matrix.parse("1 0 1 0; 0 1 -1/2 1/2"));
        }
        assertThat(SKEW.enter("swap R1, R2").current()).isEqualTo(Matrix.parse("1 2 0 1; 1 0 1 0"));
        assertThat(SKEW.enter("R1 <-> R2").undo().current()).isEqualTo(SKEW.current());
    }

    @Test
    void anyMemberOfAFamilyIsRight() {
        Practice diagonal = practice("1; 1", "1");
        assertThat(Stream.of("1 0", "0 1", "3 -2", "1/2 1/2").map(diagonal::enter))
                .allMatch(practice -> practice.answer().isPresent());
        assertThat(diagonal.enter("1 1").answer()).isEmpty();
    }

    @Test
    void mistakesAreNamed() {
        Map.of(
                        "1 0; -1/2 1/2",
                        "that is Tᵀ",
                        "1 1; 0 2",
                        "F itself",
                        "1 0",
                        "must be 2×2",
                        "1 -1/2; 0 1",
                        "Row 2 of your T times F is [0 2]",
                        "R2 = R1",
                        "throw away",
                        "R2 = 0 R2",
                        "throw away",
                        "R3 = R3 - R1",
                        "no row 3",
                        "R2 - R1",
                        "which row changes",
                        "R2 = R2 * R1",
                        "sum of multiples",
                        "",
                        "neither")
                .forEach((text, advice) -> {
                    Practice answered = SKEW.enter(text);
                    assertThat(answered.reply()).contains(advice);
                    assertThat(answered.verdict()).isEqualTo(Practice.Verdict.WRONG);
                    assertThat(answered.current()).isEqualTo(SKEW.current());
                });
        assertThat(SKEW.enter("R2 = R2 + R1").reply()).contains("sign");
    }

    private static Practice practice(String access, String written) {
        return Practice.of(Matrix.parse(access), Matrix.parse(written));
    }
}
