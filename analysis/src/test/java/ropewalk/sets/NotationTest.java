package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ropewalk.sets.RandomSet.forSeeds;
import static ropewalk.sets.RandomSet.pointsOf;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotationTest {
    @Test
    void randomSetsParseAndPrintBack() {
        forSeeds(150, random -> {
            RandomSet model = RandomSet.of(random);
            long n = random.nextInt(5);
            List<List<Long>> expected = List.copyOf(model.enumerate(n));
            for (Object text : List.of(model, model.set(), model.set().withoutExistentials())) {
                assertThat(pointsOf(IntegerSet.parse(text.toString()), n)).isEqualTo(expected);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[n] -> { [i, j] : 0 <= i <= n-1 and 0 <= j <= i }",
                "{ [i] : i mod 2 = 0 }",
                "{ [i] : i mod 16 <= 3 }",
                "{ [i, j] : (i >= 0 and j = 2*i) or i <= -1 }",
                "{ [i] }",
                "{ [] : false }",
                "[\"x.lo1\", \"first#0\"] -> { [i', \"mod\"] : i' = \"x.lo1\"+\"first#0\" }"
            })
    void printsAsItWasWritten(String text) {
        assertThat(IntegerSet.parse(text)).hasToString(text);
    }

    @Test
    void anyNameSurvives() {
        List<String> names = List.of("", "a b", "say \"hi\"", "größe", "Exists", "1", "e", "x and y", "-");
        Affine sum = Affine.variable("0");
        for (String name : names) {
            sum = sum.plus(Affine.variable(name)).times(2);
        }
        IntegerSet set = IntegerSet.of(names, List.of(), List.of(Constraint.atLeast(sum, Affine.of(7))));
        IntegerSet again = IntegerSet.parse(set.toString());
        assertThat(again.dimensions()).isEqualTo(names);
        assertThat(again.parameters()).containsExactly("0");
        assertThat(again.isEqualTo(set)).isTrue();
    }

    @Test
    void aRelationPrintsBothTuples() {
        assertThat(Relation.parse("[n] -> { [i] -> [i + 1] : i < n }"))
                .hasToString("[n] -> { [i] -> [o0] : i <= n-1 and o0 = i+1 }");
    }

    @Test
    void readsTextAsItIsSaved() {
        assertThat(IntegerSet.parse("\uFEFF{ [i] :\r\n\t0 <= i # größer\r\n AND i < 3 }\r\n")
                        .count())
                .isEqualTo(3);
    }

    @Test
    void anInnerNameHidesAnOuterOne() {
        assertThat(IntegerSet.parse("{ [i] : (exists i : i > 9) and 0 <= i < 3 }")
                        .count())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    { [i] : i < n }                    | column 13: n is not declared: if it is a parameter, start with [n] ->
                    { [i, j] : i * j = 1 }             | column 14: a product of two variables is not affine
                    { [i] : i mod 0 = 1 }              | column 15: a divisor must be a positive number
                    { [i, j] : i / j = 1 }             | column 16: a divisor must be a positive number
                    { [i] : i }                        | column 11: expected a comparison, but found '}'
                    { [i] : i <                        | column 12: expected an expression, but the text ends
                    { [i j] }                          | column 6: expected ',' or ']', but found 'j'
                    { [i] } x                          | column 9: expected nothing after '}', but found 'x'
                    { [i] -> [j] }                     | column 7: expected a set, but this is a relation
                    { [i]; [i, j] }                    | column 8: this part does not have as many dimensions as the first
                    { S[i] }                           | column 3: a tuple cannot have a name: keep a set for each statement
                    { [i] : i ≤ 3 }                    | column 11: '≤' has no meaning here
                    { ["i] }                           | column 4: this quote is never closed
                    [n, n] -> { [i] }                  | column 5: the parameter n is declared twice
                    { [i] : i < 99999999999999999999 } | column 13: this number does not fit in 64 bits
                    """)
    void anErrorGivesItsPlaceAndCause(String text, String message) {
        assertThatThrownBy(() -> IntegerSet.parse(text))
                .isInstanceOf(NotationError.class)
                .hasMessage(message);
    }

    @Test
    void otherErrors() {
        assertThatThrownBy(() -> Relation.parse("{\n  [i] }"))
                .hasMessage("line 2, column 7: expected '->', but found '}'")
                .isInstanceOfSatisfying(
                        NotationError.class, error -> assertThat(error.offset()).isEqualTo(8));
        assertThatThrownBy(() -> IntegerSet.parse("{ [i] : " + "(".repeat(5000) + "i > 0"))
                .hasMessageEndingWith("this is nested more than 200 deep");
    }
}
