package ropewalk.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.If1Module;
import ropewalk.if1.Linker;
import ropewalk.source.Source;
import ropewalk.testing.FibreText;
import ropewalk.testing.Repository;
import ropewalk.verify.Reference;

/** Each program in docs/sisal.md prints the output that stands below it. */
class LanguageReferenceTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("```sisal\n([^`]*)```(?:\\s*```input\n([^`]*)```\\s*```output\n([^`]*)```)?");

    static Stream<Arguments> examples() {
        return EXAMPLE.matcher(Repository.read(Repository.path("docs/sisal.md")))
                .results()
                .map(example -> Arguments.of(example.group(1), example.group(2), example.group(3)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("examples")
    void printsItsOutput(String program, String input, String output) {
        assertThat(output).as("the input and output blocks after%n%s", program).isNotNull();
        If1Module module = Linker.link(List.of(SisalFrontEnd.compile(new Source("example.sis", program))));
        String entry = Objects.requireNonNullElse(module.entryPragma(), "main");
        FibreText.assertSameValues(Reference.run(module, entry, input), output);
    }
}
