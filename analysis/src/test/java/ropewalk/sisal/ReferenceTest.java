package ropewalk.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.If1Function;
import ropewalk.testing.Repository;

class ReferenceTest {
    static Stream<String> examples() {
        return Pattern.compile("(?s)```sisal\n(.*?)```")
                .matcher(Repository.read(Repository.path("docs/sisal.md")))
                .results()
                .map(block -> block.group(1));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("examples")
    void everyExampleCompiles(String example) {
        assertThat(Programs.compile(example).functions()).anyMatch(If1Function::exported);
    }
}
