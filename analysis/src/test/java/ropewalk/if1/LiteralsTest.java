package ropewalk.if1;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.if1.Operand.Literal;
import ropewalk.types.Type;
import ropewalk.types.Type.Scalar;

class LiteralsTest {
    @Test
    void readsTheSourceSpellingOfNumbers() {
        assertThat(Literals.integerValue(new Literal("010", Scalar.INTEGER, null)))
                .isEqualTo(10);
        assertThat(Literals.integerValue(new Literal("max", Scalar.INTEGER, null)))
                .isEqualTo(Integer.MAX_VALUE);
        assertThat(Literals.realValue(new Literal("2.E-1", Scalar.REAL, null))).isEqualTo(0.2f);
        assertThat(Literals.doubleValue(new Literal("1.5D+2", Scalar.DOUBLE, null)))
                .isEqualTo(150);
        assertThat(Literals.doubleValue(new Literal("min", Scalar.DOUBLE, null)))
                .isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void readsEscapesAndTakesOtherTextAsUtf8() {
        Literal string = new Literal("\"a\\n\\\\n\\\"$\\044\\377\u00e9\"", new Type.ArrayOf(Scalar.CHARACTER), null);
        assertThat(Literals.isValid(string)).isTrue();
        assertThat(Literals.stringValue(string).chars()).containsExactly(97, 10, 92, 110, 34, 36, 36, 255, 0xC3, 0xA9);
    }

    @ParameterizedTest
    @CsvSource(quoteCharacter = '`', textBlock = """
            2147483649, INTEGER
            1.0, INTEGER
            NaN, REAL
            1f, REAL
            yes, BOOLEAN
            'ab', CHARACTER
            '', CHARACTER
            '\\', CHARACTER
            0, NULL
            """)
    void refusesTextThatIsNotOfItsType(String text, Scalar type) {
        assertThat(Literals.isValid(new Literal(text, type, null))).isFalse();
    }

    @Test
    void spellsEveryFiniteNumberExactly() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            double wide = i == 0 ? -0.0 : Double.longBitsToDouble(random.nextLong());
            float narrow = i == 0 ? -0f : Float.intBitsToFloat(random.nextInt());
            if (Double.isFinite(wide) && Float.isFinite(narrow)) {
                assertThat(Literals.isValid(Literals.of(wide)) && Literals.isValid(Literals.of(narrow)))
                        .isTrue();
                assertThat((Object) Literals.doubleValue(Literals.of(wide))).isEqualTo(wide);
                assertThat((Object) Literals.realValue(Literals.of(narrow))).isEqualTo(narrow);
            }
        }
    }
}
