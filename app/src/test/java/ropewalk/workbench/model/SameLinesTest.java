package ropewalk.workbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.source.Source;
import ropewalk.source.Span;

class SameLinesTest {
    private final Source before = new Source("f.c", "top\n  for i\n    a = 1;\n    b = 2;\n  }\nend\n");
    private final Source after = new Source("f.c", "top\n  for j\n  b = 2;\n  new\n      a = 1;\n  }\nend\n");
    private final SameLines lines = new SameLines(before, after);

    @ParameterizedTest
    @CsvSource({"top, 1:1", "= 1, 5:9", "b = 2;, 3:3", "end, 7:1"})
    void wordsAreFoundOnLinesThatHaveMovedOrBeenIndented(String words, String place) {
        Span found = lines.of(spanOf(words)).orElseThrow();
        assertThat(found.text()).isEqualTo(words);
        assertThat(found.position()).isEqualTo("f.c:" + place);
    }

    @Test
    void aRewrittenLineLeadsNowhere() {
        assertThat(lines.of(spanOf("for i"))).isEmpty();
    }

    private Span spanOf(String words) {
        int start = before.text().indexOf(words);
        return new Span(before, start, start + words.length());
    }
}
