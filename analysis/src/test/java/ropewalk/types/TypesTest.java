package ropewalk.types;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.types.Type.Scalar.BOOLEAN;
import static ropewalk.types.Type.Scalar.DOUBLE;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.Type.Scalar.REAL;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.List;
import org.junit.jupiter.api.Test;

class TypesTest {
    private static Type cell(String head, Type tail) {
        return new Type.UnionOf(List.of(new Type.Field(head, INTEGER), new Type.Field("tail", tail)));
    }

    /** A list whose definition is written out {@code turns} times before it refers back. */
    private static Type list(String head, int turns) {
        Type.Recursive back = new Type.Recursive("List");
        Type type = back;
        for (int i = 0; i < turns; i++) {
            type = cell(head, type);
        }
        back.tie(type);
        return type;
    }

    @Test
    void recursiveTypesAreEquivalentHoweverFarTheyAreUnfolded() {
        assertThat(equivalent(list("head", 2), list("HEAD", 3))).isTrue();
        assertThat(equivalent(list("head", 1), cell("head", list("head", 1)))).isTrue();
    }

    @Test
    void aDifferenceAtAnyDepthCounts() {
        assertThat(equivalent(list("head", 1), cell("head", list("first", 1)))).isFalse();
        assertThat(equivalent(list("head", 1), cell("head", cell("head", INTEGER))))
                .isFalse();
        assertThat(equivalent(new Type.ArrayOf(REAL), new Type.StreamOf(REAL))).isFalse();
        assertThat(equivalent(List.of(REAL), List.of(REAL, REAL))).isFalse();
    }

    @Test
    void typesPrintAsTheyAreWritten() {
        assertThat(TypeText.of(list("head", 1))).isEqualTo("union[head: integer; tail: List]");
        assertThat(TypeText.of(new Type.Signature(List.of(new Type.ArrayOf(DOUBLE), REAL), List.of(BOOLEAN))))
                .isEqualTo("function(array[double_real], real returns boolean)");
    }
}
