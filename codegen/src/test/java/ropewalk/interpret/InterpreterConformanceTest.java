package ropewalk.interpret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.If1Module;
import ropewalk.if1.If1Validator;
import ropewalk.if1.Linker;
import ropewalk.if1.text.If1Reader;
import ropewalk.optimise.Optimiser;
import ropewalk.runtime.Signature;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.Source;
import ropewalk.testing.FibreText;
import ropewalk.testing.Repository;
import ropewalk.verify.Reference;

/** The cases, from source and from OSC's IF1, before and after optimisation. They are here because they need FIBRE. */
class InterpreterConformanceTest {
    private static final String CASES = "test-support/data/sisal/";
    /** OSC has hoisted a division out of a loop that runs no times. */
    private static final String HOISTED_BY_OSC = "forall-empty-invariant-fault.if1";

    static Stream<Path> programs() {
        return Stream.of("valid", "beyond-osc")
                .flatMap(folder -> Stream.of(".sis", ".if1").map(suffix -> Repository.files(CASES + folder, suffix)))
                .flatMap(List::stream)
                .filter(file -> !file.endsWith(HOISTED_BY_OSC));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void printsTheExpectedResults(Path file) throws IOException {
        List<If1Module> forms = forms(file);
        If1Module plain = forms.get(0);
        FibreText.assertSameValues(
                Reference.run(plain, "main", input(file)), Repository.read(Repository.sibling(file, ".out")));
        Signature signature = Reference.signature(plain, "main");
        List<Value> arguments = Reference.arguments(signature, input(file));
        List<Value> results = Interpreter.run(plain, "main", arguments);
        assertThat(forms)
                .allSatisfy(form ->
                        assertThat(Interpreter.run(form, "main", arguments)).isEqualTo(results));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            faults/error-values.sis | 6 | an error value was reached
            faults/forall-dot-uneven.sis | 6 | the generators of a dot have different lengths: 3 and 5
            faults/subscript-outside.sis | 5 | subscript 7 is outside the bounds 1..6
            beyond-osc/forall-empty-invariant-fault.if1 | 21 | integer division by zero: 10 / 0
            """)
    void stopsAtTheFault(String name, int line, String cause) throws IOException {
        Path file = Repository.path(CASES + name);
        for (If1Module form : forms(file)) {
            assertThatThrownBy(() -> Reference.run(form, "main", input(file)))
                    .hasMessage(cause)
                    .isInstanceOfSatisfying(
                            ProgramFault.class,
                            fault -> assertThat(fault.span().line()).isEqualTo(line));
        }
    }

    private static List<If1Module> forms(Path file) throws IOException {
        Source source = Source.read(file);
        If1Module module = Linker.link(
                List.of(file.toString().endsWith(".if1") ? If1Reader.read(source) : SisalFrontEnd.compile(source)));
        List<If1Module> forms =
                List.of(module, Optimiser.optimise(module, "main", false), Optimiser.optimise(module, "main", true));
        forms.forEach(If1Validator::validate);
        return forms;
    }

    private static String input(Path file) {
        return Repository.read(Repository.sibling(file, ".in"));
    }
}
