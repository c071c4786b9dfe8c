package ropewalk.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.interpret.Value;
import ropewalk.runtime.Signature;
import ropewalk.source.CompileError;
import ropewalk.verify.InputGenerator.Bounds;
import ropewalk.verify.InputGenerator.Shape;

class InputGeneratorTest {
    private static final Shape UNKNOWN = new Shape(Map.of(), Map.of());
    private static final Signature GRID = Signature.parse("n: integer, m: integer, a: array[array[real]] returns real");

    @Test
    void followsTheShapeAndTheSeed() {
        Shape shape = new Shape(Map.of("n", 3), Map.of("a", List.of(new Bounds(0, 4))));
        String text = InputGenerator.generate(GRID, shape, 1);

        assertThat(text).startsWith("3 8 [ 0,4:\n [ 1,8:  0.").hasLineCount(8);
        assertThat(InputGenerator.generate(GRID, shape, 1)).isEqualTo(text);
        assertThat(InputGenerator.generate(GRID, shape, 2)).isNotEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "record[a: boolean; b: character; c: double_real; d: null; e: stream[character]]",
                "array[union[a: integer; b: array[real]]]",
                "#1=union[node: record[left: #1; right: #1]; leaf: integer]",
                "#1=union[a: #1; b: union[c: #1; d: record[e: integer; f: integer]]]",
                "#1=record[value: real; children: array[#1]]",
                "#1=array[#1]",
                "array[#1=record[next: #1]]"
            })
    void makesReadableInputOfAnyType(String type) {
        Signature signature = Signature.parse("x: " + type + ", last: integer returns");
        for (int seed = 0; seed < 20; seed++) {
            assertThat(Reference.arguments(signature, InputGenerator.generate(signature, UNKNOWN, seed)))
                    .hasSize(2)
                    .endsWith(new Value.Int(8));
        }
    }

    @Test
    void refusesWhatCannotBeMade() {
        Shape huge = new Shape(Map.of(), Map.of("a", List.of(new Bounds(1, 100_000), new Bounds(1, 100_000))));

        assertThatThrownBy(() -> InputGenerator.generate(GRID, huge, 1))
                .isInstanceOf(CompileError.class)
                .hasMessageContaining("for a: it would have over 100 million elements");
        assertThatThrownBy(() -> InputGenerator.generate(Signature.parse("x: #1=record[x: #1] returns"), UNKNOWN, 1))
                .hasMessageContaining("no finite value");
    }
}
