package ropewalk.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.compile.Programs;
import ropewalk.cost.Traffic;
import ropewalk.mapping.Mapping;

class NestPictureTest {
    private static NestPicture picture(String sample, Choices choices, long n) {
        Compilation free = Programs.thesis(sample);
        Compilation compilation = free.with(free.settings().withChoices(choices));
        return new NestPicture(compilation.plan(), compilation.nests().get(0), compilation.sizes(Map.of("n", n), n));
    }

    @Test
    void jacobiHasBlocksOfRowsWithAHaloBetweenThem() {
        NestPicture jacobi = picture("jacobi", Choices.NONE, 6);
        assertThat(jacobi.iterations()).hasSize(64).allMatch(point -> point.rank() == point.coordinates()[0] / 2);
        ArrayPicture x = jacobi.arrays().get(0);
        assertThat(x.elements()).hasSize(64).allMatch(point -> point.rank() == point.coordinates()[0] / 2);
        assertThat(x.copies())
                .hasSize(6 * 6)
                .allMatch(point -> Math.abs(point.rank() - point.coordinates()[0] / 2) == 1);
        Traffic row = new Traffic(6 * 4, 1);
        assertThat(jacobi.traffic().get(1)).isEqualTo(List.of(row, Traffic.NONE, row, Traffic.NONE));
    }

    @Test
    void theMappingIsGivenInFormulasAndInNumbers() {
        MappingText cyclic = picture(
                        "sheared", Choices.NONE.decomposing("1 0").mapping(Mapping.parse("block-cyclic:2")), 13)
                .mapping()
                .orElseThrow();
        assertThat(cyclic.inequalities()).contains("1 + 2·(r·p + z) ≤ i < 1 + 2·(r·p + z) + 2, for some round r");
        assertThat(cyclic.ranges()).containsExactly("i = 1…2, 9…10", "i = 3…4, 11…12", "i = 5…6, 13", "i = 7…8");
    }

    @Test
    void aSpreadSumColoursAlongItsOwnLoop() {
        NestPicture product = picture("matmul", Choices.NONE.decomposing("0 0 1"), 4);
        assertThat(product.axes()).containsExactly("i", "j", "k");
        assertThat(product.iterations()).hasSize(64).allMatch(point -> point.rank() == point.coordinates()[2] - 1);
        assertThat(product.mapping().orElseThrow().ranges()).startsWith("k = 1", "k = 2");
    }
}
