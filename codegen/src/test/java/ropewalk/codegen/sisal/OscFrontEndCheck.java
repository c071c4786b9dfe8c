package ropewalk.codegen.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.compile.Compilation;
import ropewalk.testing.Repository;

/**
 * Has OSC's front end read SPMD SISAL. It is not part of the usual suite. Run it with {@code ROPEWALK_OSC=PREFIX mvn -pl
 * codegen -am test -Dtest=OscFrontEndCheck -Dsurefire.failIfNoSpecifiedTests=false}, where {@code PREFIX/bin/sisalc} is OSC.
 */
class OscFrontEndCheck {
    static Stream<Compilation> programs() {
        return Stream.concat(
                Programs.thesisNames().stream()
                        .map(Programs::thesis)
                        .flatMap(free -> Stream.of(free, Programs.byOutermostLoops(free))),
                LanguageTest.expressible().stream().map(file -> Programs.compilation(Repository.read(file))));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void oscAcceptsTheText(Compilation compilation, @TempDir Path folder) throws IOException, InterruptedException {
        String prefix = System.getenv("ROPEWALK_OSC");
        assertThat(prefix)
                .as("ROPEWALK_OSC, the folder in which OSC is installed")
                .isNotNull();
        Files.writeString(
                folder.resolve("case.sis"),
                SisalTarget.generate(compilation).source().text());
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        Path.of(prefix, "bin", "sisalc").toAbsolutePath().toString(), "-IF1", "case.sis")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }

        // OSC repairs some mistakes and still exits with 0.
        assertThat(Repository.read(log)).contains(" 0 errors", " 0 tokens inserted", " 0 semantic errors");
        assertThat(folder.resolve("case.if1")).isNotEmptyFile();
    }
}
