package ropewalk.sisal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.If1Function;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** The programs that come with the project. */
class CasesTest {
    static Stream<Path> programs() {
        return Stream.of(
                        "test-support/data/sisal/valid",
                        "test-support/data/sisal/beyond-osc",
                        "test-support/data/sisal/faults",
                        "sample-programs/thesis",
                        "bench/programs")
                .flatMap(folder -> Repository.files(folder, ".sis").stream());
    }

    static List<Path> invalid() {
        return Repository.files("test-support/data/sisal/invalid", ".sis");
    }

    @ParameterizedTest
    @MethodSource("programs")
    void compilesToValidIf1(Path file) {
        assertThat(Programs.compile(Repository.read(file)).functions()).anyMatch(If1Function::exported);
    }

    @ParameterizedTest
    @MethodSource("invalid")
    void isRefusedOnceAtTheLineThatItNames(Path file) throws IOException {
        Source source = Source.read(file);
        int line = Integer.parseInt(source.line(1).text().replaceFirst("% error at line (\\d+):.*", "$1"));
        CompileError error = catchThrowableOfType(CompileError.class, () -> SisalFrontEnd.compile(source));
        assertThat(error.diagnostics()).extracting(found -> found.span().line()).containsExactly(line);
    }
}
