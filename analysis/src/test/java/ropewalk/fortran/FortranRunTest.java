package ropewalk.fortran;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.execute.KernelInterpreter;
import ropewalk.interpret.Value;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Unit;
import ropewalk.source.Source;
import ropewalk.testing.Gfortran;
import ropewalk.testing.Repository;

/** What the reader makes of a program must print the numbers that gfortran's build of it prints. */
class FortranRunTest {
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.]*(E[-+]\\d+)?");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fortran/control.f",
                "fortran/arithmetic.f90",
                "fortran/arrays.f90",
                "fortran/parallel.f90",
                "loops/second-entry.f"
            })
    void printsWhatGfortranPrints(String name, @TempDir Path folder) throws IOException {
        Path file = Repository.path("test-support/data/" + name);
        String text = Repository.read(file);
        List<String> expected = NUMBER.matcher(Gfortran.run(folder.resolve(file.getFileName()), text))
                .results()
                .map(result -> result.group())
                .toList();
        List<Double> printed = printed(name, text);
        assertThat(printed).hasSameSizeAs(expected).isNotEmpty();
        for (int k = 0; k < printed.size(); k++) {
            double value = Double.parseDouble(expected.get(k));
            boolean single = expected.get(k).contains(".") && expected.get(k).length() < 16;
            assertThat(printed.get(k))
                    .as("number %d", k)
                    .isCloseTo(value, within(Math.abs(value) * (single ? 1e-8 : 1e-13)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"control.f", "arrays.f90"})
    void howAFileIsSavedMakesNoDifference(String name) {
        String text = Repository.read(Repository.path("test-support/data/fortran/" + name));
        List<Double> expected = printed(name, text);
        assertThat(printed(name, "\uFEFF" + text.stripTrailing().replace("\n", "\r\n")))
                .isEqualTo(expected);
        assertThat(printed(name, text.toUpperCase(Locale.ROOT))).isEqualTo(expected);
        assertThat(printed(name, text.toLowerCase(Locale.ROOT))).isEqualTo(expected);
    }

    private static List<Double> printed(String name, String text) {
        Unit unit = FortranReader.read(new Source(name, text));
        Procedure main =
                unit.procedures().stream().filter(Procedure::main).findFirst().orElseThrow();
        List<Value> results = KernelInterpreter.run(Kernel.of(unit, main).runnable(), List.of());
        return ((Value.Array) results.get(results.size() - 1))
                .elements().stream()
                        .map(number -> ((Value.DoubleReal) number).value())
                        .toList();
    }
}
