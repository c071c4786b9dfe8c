package ropewalk.runtime;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalTest {
    private final DecimalReader reader = new DecimalReader();
    private final Random random = new Random(1);

    @Test
    void readsRandomNumeralsAsTheJdkDoes() {
        for (int i = 0; i < 100_000; i++) {
            StringBuilder digits = new StringBuilder();
            random.ints(1 + random.nextInt(24), 0, 10).forEach(digits::append);
            digits.insert(random.nextInt(digits.length() + 1), '.');
            int reach = random.nextBoolean() ? 50 : 340;
            assertReadsAsTheJdk((random.nextBoolean() ? "-" : "") + digits + "e" + random.nextInt(-reach, reach));
        }
    }

    @Test
    void readsNumeralsAtAndBesideTies() {
        for (int i = 0; i < 5_000; i++) {
            double wide = Math.scalb(1 + random.nextDouble(), random.nextInt(-100, 100));
            float narrow = (float) wide;
            for (BigDecimal tie : new BigDecimal[] {
                new BigDecimal(wide).add(new BigDecimal(Math.ulp(wide) / 2)),
                new BigDecimal(narrow).add(new BigDecimal(Math.ulp(narrow) / 2.0))
            }) {
                assertReadsAsTheJdk(tie.toString());
                for (RoundingMode side : new RoundingMode[] {RoundingMode.UP, RoundingMode.DOWN}) {
                    assertReadsAsTheJdk(tie.round(new MathContext(random.nextInt(17, 24), side))
                            .toString());
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-0",
                "0e999999999999",
                "1e-999999999999",
                "4.9e-324",
                "2.2250738585072011e-308",
                "1.7976931348623158e308",
                "1.7976931348623159e308",
                "3.4028235677973366e38",
                "3.4028236e38",
                "0.99999999999999999999",
                "9007199254740993",
                "16777217",
                "000000000000000000000000.0000000000000000000000001"
            })
    void assertReadsAsTheJdk(String numeral) {
        assertEquals(true, parse(numeral), numeral);
        assertEquals(Double.parseDouble(numeral), reader.asDouble(), numeral);
        assertEquals(Float.parseFloat(numeral), reader.asFloat(), numeral);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "+.", "e1", "1e", "1e+", "1.2.3", "1f", "0x10", "1e1.5", "--1", "1-2"})
    void refusesOtherWords(String word) {
        assertThat(parse(word)).isFalse();
    }

    /** The right column is what C's printf gives: ties in the exact binary value go to the even digit. */
    @ParameterizedTest
    @CsvSource({
        "0, 0.000000e+00",
        "-0.0, -0.000000e+00",
        "1234566.5, 1.234566e+06",
        "1234567.5, 1.234568e+06",
        "9999999.5, 1.000000e+07",
        "0.99999996, 1.000000e+00",
        "1.0000005, 1.000001e+00",
        "1.0000015, 1.000001e+00",
        "1e23, 1.000000e+23",
        "4.9e-324, 4.940656e-324",
        "-1.7976931348623157e308, -1.797693e+308"
    })
    void writesAsCDoes(double value, String text) {
        assertThat(written(value)).isEqualTo(text);
    }

    @Test
    void writesTheExactValueRounded() {
        for (int i = 0; i < 20_000; i++) {
            assertWritesExactly(Math.scalb(1 + random.nextDouble(), random.nextInt(-1074, 1023)));
            assertWritesExactly(Double.parseDouble(random.nextInt(1_000_000, 10_000_000) + "5e" + (i % 60 - 30)));
        }
        for (int power = -320; power <= 308; power++) {
            double value = Double.parseDouble("1e" + power);
            assertWritesExactly(Math.nextDown(value));
            assertWritesExactly(value);
        }
    }

    private static void assertWritesExactly(double value) {
        BigDecimal rounded = new BigDecimal(value).round(new MathContext(7, RoundingMode.HALF_EVEN));
        assertEquals(String.format(Locale.ROOT, "%.6e", rounded), written(value));
    }

    private boolean parse(String word) {
        return reader.parse(word.getBytes(US_ASCII), 0, word.length());
    }

    private static String written(double value) {
        byte[] text = new byte[DecimalWriter.MAX_LENGTH];
        return new String(text, 0, DecimalWriter.scientific(value, text, 0), US_ASCII);
    }
}
