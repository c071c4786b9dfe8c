package ropewalk.if1.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.Source;
import ropewalk.testing.FibreText;
import ropewalk.testing.Repository;

/**
 * Has OSC's back end compile what {@link If1Writer} writes, and runs the result. It is not part of the usual suite. Run
 * it with {@code ROPEWALK_OSC=PREFIX mvn -pl analysis test -Dtest=OscBackEndCheck}, where {@code PREFIX/bin/sisalc} is OSC.
 */
class OscBackEndCheck {
    static List<Path> valid() {
        return Repository.files("test-support/data/sisal/valid", ".sis");
    }

    @ParameterizedTest
    @MethodSource("valid")
    void oscRunsOurIf1(Path file, @TempDir Path folder) throws IOException, InterruptedException {
        String prefix = System.getenv("ROPEWALK_OSC");
        assertThat(prefix)
                .as("ROPEWALK_OSC, the folder in which OSC is installed")
                .isNotNull();
        Files.writeString(folder.resolve("case.if1"), If1Writer.write(SisalFrontEnd.compile(Source.read(file))));
        Path input = Repository.sibling(file, ".in");
        run(folder, input, Path.of(prefix, "bin", "sisalc").toAbsolutePath().toString(), "case.if1", "-o", "case");
        FibreText.assertSameValues(
                run(folder, input, folder.resolve("case").toString()),
                Repository.read(Repository.sibling(file, ".out")));
    }

    private static String run(Path folder, Path input, String... command) throws IOException, InterruptedException {
        Path output = folder.resolve("stdout");
        Path errors = folder.resolve("stderr");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(input.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("%s has ended", command[0])
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Repository.read(errors)).isZero();
        return Repository.read(output);
    }
}
