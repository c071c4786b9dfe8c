package ropewalk.viz.draw;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import ropewalk.viz.draw.Mark.Anchor;

class DrawingTest {
    @Test
    void sixtyFourRanksHaveColoursOfTheirOwnThatNoThemeChanges() {
        List<Ink> ranks = IntStream.range(0, 64).<Ink>mapToObj(Ink.OfRank::new).toList();
        assertThat(ranks.stream().map(Theme.LIGHT::rgb))
                .doesNotHaveDuplicates()
                .isEqualTo(ranks.stream().map(Theme.DARK::rgb).toList());
    }

    @Test
    void targetsMoveWithTheFigureThatHoldsThem() {
        Sketch sketch = new Sketch();
        sketch.box(-5, -5, 10, 10, 0, Pen.fill(Ink.Role.TEXT));
        Figure square = sketch.figure();
        Figure pair = Figures.row(4, square, Figures.standingFor(new Subject.Rank(1), "", square));

        assertThat(pair.width()).isEqualTo(24);
        assertThat(pair.targets()).singleElement().satisfies(target -> {
            assertThat(target.contains(new Point(15, 5))).isTrue();
            assertThat(target.contains(new Point(13, 5))).isFalse();
            assertThat(target.contains(new Point(15, 11))).isFalse();
        });
    }

    @Test
    void aLineBreakInAParagraphStartsALineOfItsOwn() {
        Figure broken = Figures.paragraph("one\ntwo", Lettering.BODY, 500);
        assertThat(broken).isEqualTo(Figures.paragraph("one two", Lettering.BODY, 1));
    }

    @Test
    void aParagraphKeepsToItsWidthAndBreaksNoMatrix() {
        Figure paragraph = Figures.column(
                0, Anchor.START, Figures.paragraph("the matrix T = [1 -1; 0 1] aligns it", Lettering.BODY, 100));

        assertThat(paragraph.width()).isLessThanOrEqualTo(100);
        assertThat(paragraph.words()).isEqualTo("the matrix T = [1\u2002−1;\u20020\u20021] aligns it");
    }

    @Test
    void bytesHaveThreeDigits() {
        assertThat(LongStream.of(0, 999, 1000, 24_048, 999_499, 999_500, Long.MAX_VALUE)
                        .mapToObj(Quantities::bytes))
                .containsExactly("0 B", "999 B", "1.00 kB", "24.0 kB", "999 kB", "1.00 MB", "9.22 EB");
    }
}
