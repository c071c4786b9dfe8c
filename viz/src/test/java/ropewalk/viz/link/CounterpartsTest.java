package ropewalk.viz.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.picture.NestPicture;
import ropewalk.picture.Shipment;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Subject;

class CounterpartsTest {
    private static final String SHIFT = "for i in 1, n cross j in 1, n returns array of a[i-1,j] + a[i,j+1] end for";
    private static final String PRODUCT =
            "for i in 1, n cross j in 1, n returns array of for k in 1, n returns value of sum a[i,k] * b[k,j] end for end for";

    @Test
    void anIterationShowsWhatItReadsAndWrites() {
        Highlights found = Counterparts.of(iteration(3, 5), picture(SHIFT, "1 0"));
        assertThat(marked(found, Emphasis.READ)).containsExactlyInAnyOrder(element("a", 2, 5), element("a", 3, 6));
        assertThat(marked(found, Emphasis.WRITTEN)).containsExactly(new Subject.Element("Result", List.of(3L, 5L)));
        assertThat(found.spans()).map(Span::text).containsExactly("a[i-1,j]", "a[i,j+1]");
        assertThat(found.sentence()).startsWith("Iteration (3,5) runs on rank ").endsWith("It writes result[3,5].");
    }

    @Test
    void anElementShowsItsReaders() {
        Highlights found = Counterparts.of(element("a", 8, 4), picture(SHIFT, "1 0"));
        assertThat(marked(found, Emphasis.READ)).containsExactly(iteration(8, 3));
        assertThat(found.spans()).map(Span::text).containsExactly("a[i,j+1]");
    }

    @Test
    void anInnerLoopIsAnAxisWhetherOrNotItIsSpread() {
        for (String c : List.of("1 0 0", "0 0 1")) {
            NestPicture picture = picture(PRODUCT, c);
            assertThat(marked(Counterparts.of(iteration(2, 3, 7), picture), Emphasis.READ))
                    .containsExactlyInAnyOrder(element("a", 2, 7), element("b", 7, 3));
            assertThat(marked(Counterparts.of(element("b", 7, 3), picture), Emphasis.READ))
                    .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, 8)
                            .mapToObj(i -> iteration(i, 3, 7))
                            .toList());
        }
    }

    @Test
    void guardsAndWrapAroundsAreFollowed() {
        NestPicture picture = picture(
                "for i in 1, n cross j in 1, n returns array of if i = 1 then a[i, mod(j, n) + 1] else b[i-1,j] end if end for",
                "1 0");
        assertThat(marked(Counterparts.of(iteration(1, 8), picture), Emphasis.READ))
                .containsExactly(element("a", 1, 1));
        assertThat(marked(Counterparts.of(iteration(2, 8), picture), Emphasis.READ))
                .containsExactly(element("b", 1, 8));
    }

    @Test
    void aMessageHoldsAsManyElementsAsTheCostModelCounts() {
        for (NestPicture picture : List.of(
                picture(SHIFT, "1 0; 0 1"),
                picture(SHIFT, "1 1"),
                picture(PRODUCT, "1 0 0"),
                picture(PRODUCT, "1 0 0; 0 1 0"))) {
            assertThat(picture.shipments())
                    .isNotEmpty()
                    .allSatisfy(shipment -> assertThat(marked(
                                    Counterparts.of(new Subject.Messages(shipment.from(), shipment.to()), picture),
                                    Emphasis.REGION))
                            .hasSize((int) picture.traffic()
                                            .get(shipment.from())
                                            .get(shipment.to())
                                            .bytes()
                                    / Integer.BYTES));
        }
    }

    @Test
    void onlyTheReferenceThatCrossesRanksLeadsToMessages() {
        NestPicture picture = picture(SHIFT, "1 0; 0 1");
        for (Shipment shipment : picture.shipments()) {
            Subject pair = new Subject.Messages(shipment.from(), shipment.to());
            List<Span> causes = Counterparts.of(pair, picture).spans();
            assertThat(causes).hasSize(1);
            picture.nest()
                    .references()
                    .forEach(reference -> assertThat(Counterparts.of(new Subject.Code(reference.span()), picture)
                                    .marks()
                                    .containsKey(pair))
                            .isEqualTo(causes.contains(reference.span())));
        }
    }

    private static NestPicture picture(String body, String c) {
        Compilation free = new Compilation(
                List.of(new Source(
                        "test.sis",
                        "define main type m = array[array[integer]]; function main(n: integer; a, b: m returns m) "
                                + body + " end function")),
                Settings.DEFAULT);
        Nest nest = free.nests().get(0);
        Compilation pinned = free.with(Settings.DEFAULT.withChoices(
                Choices.NONE.with(nest, free.nests(), Pins.NONE.withMatrix(Matrix.parse(c)))));
        return new NestPicture(pinned.plan(), nest, pinned.sizes(Map.of(), 8));
    }

    private static List<Subject> marked(Highlights found, Emphasis emphasis) {
        return found.marks().keySet().stream()
                .filter(subject -> found.marks().get(subject) == emphasis)
                .toList();
    }

    private static Subject iteration(long... at) {
        return new Subject.Iteration(Arrays.stream(at).boxed().toList());
    }

    private static Subject element(String array, long... at) {
        return new Subject.Element("Array " + array, Arrays.stream(at).boxed().toList());
    }
}
