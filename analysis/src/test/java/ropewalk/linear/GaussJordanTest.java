package ropewalk.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Random;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GaussJordanTest {
    private static Matrix random(int rows, int columns, Random random) {
        return Matrix.of(rows, columns, (row, column) -> new BigFraction(random.nextInt(5) - 2));
    }

    @Test
    void solvesEverySystemThatHasASolution() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            Matrix a = random(1 + random.nextInt(4), 1 + random.nextInt(4), random);
            Matrix b = a.times(random(a.columns(), 2, random));
            Elimination elimination = GaussJordan.reduce(a, b);
            assertThat(a.times(elimination.solution().orElseThrow())).isEqualTo(b);
            assertThat(a.times(elimination.nullSpace().transpose()).isZero()).isTrue();
            assertThat(elimination.rank() + elimination.nullSpace().rows()).isEqualTo(a.columns());
        }
    }

    @Test
    void recordsTheStepsThatOneTakesByHand() {
        Elimination elimination = GaussJordan.reduce(Matrix.parse("0 1; -2 4"), Matrix.parse("1; 1"));
        assertThat(elimination.steps())
                .extracting(step -> step.operation().notation())
                .containsExactly("R1 ↔ R2", "R1 ← −1/2·R1", "R1 ← R1 + 2·R2");
        assertThat(elimination.steps().get(2).explanation())
                .isEqualTo("Add 2 times row 2 to row 1, to clear the rest of column 2.");
        assertThat(elimination.solution()).contains(Matrix.parse("3/2; 1"));
    }

    @Test
    void namesTheRowThatFails() {
        assertThat(GaussJordan.reduce(Matrix.parse("1 1; 2 2"), Matrix.parse("1; 3"))
                        .failingRow())
                .hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 -1; 0 2", " [1 −1; 0 2] ", "[[1,-1],[0,2]]", "1,\t-1 ; +0, 4/2;"})
    void readsAMatrixAsPeopleTypeIt(String text) {
        assertThat(Matrix.parse(text)).hasToString("[1 -1; 0 2]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1 0; 1", "1 x", "1/0", "0.5", "99999999999"})
    void refusesWhatIsNoMatrix(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Matrix.parse(text));
    }
}
