package ropewalk.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.types.Type.Scalar.DOUBLE;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.Type.Scalar.NULL;

import java.util.List;
import org.junit.jupiter.api.Test;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.Signature;
import ropewalk.types.Type;

class SignatureTextTest {
    @Test
    void readsLikeAFunctionHeader() {
        Type grid = new Type.ArrayOf(new Type.StreamOf(DOUBLE));
        String text = SignatureText.of(
                List.of("returns", "a\"b"), new Type.Signature(List.of(INTEGER, grid), List.of(grid, INTEGER)));

        assertThat(text)
                .isEqualTo(
                        "returns: integer, a_b: array[stream[double_real]] returns array[stream[double_real]], integer");
        Signature parsed = Signature.parse(text);
        assertThat(parsed.parameters()).extracting(FibreType.Part::name).containsExactly("returns", "a_b");
        assertThat(parsed.results()).hasToString("[array[stream[double_real]], integer]");
    }

    @Test
    void labelsRecursiveTypes() {
        Type.Recursive back = new Type.Recursive("list");
        Type cell = new Type.RecordOf(List.of(new Type.Field("head", INTEGER), new Type.Field("tail", back)));
        Type list = new Type.UnionOf(List.of(new Type.Field("end", NULL), new Type.Field("more", cell)));
        back.tie(list);

        String text = SignatureText.of(List.of(), new Type.Signature(List.of(), List.of(list, cell)));

        assertThat(text)
                .isEqualTo("returns #1=union[end: null; more: record[head: integer; tail: #1]],"
                        + " record[head: integer; tail: #1]");
        List<FibreType> results = Signature.parse(text).results();
        assertThat(results.get(0).part(1).part(1)).isSameAs(results.get(0));
        assertThat(results.get(1).part(1)).isSameAs(results.get(0));
    }
}
