package ropewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.testing.Finished;
import ropewalk.testing.Repository;

/** Files as people save and paste them, and other locales. */
class OrdinaryFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
            loops/wavefront.c,             //
            loops/split-pivot.f,           C
            loops/private-work-arrays.f90, !
            loops/polynomial-product.loop, //
            """)
    void aFileSavedAnotherWayGivesTheSameResult(String name, String comment) throws IOException {
        Path clean = Repository.path("test-support/data/" + name);
        String text = comment + " Größe – “é”\u00a0\n" + Repository.read(clean).stripTrailing();
        String saved = "\uFEFF" + text.replaceAll("(?m)^ {6,}", "\t").replace("\n", "\r\n");
        Path other = Files.writeString(
                folder.resolve("MY COPY (2)" + name.substring(name.indexOf('.')).toUpperCase(Locale.ROOT)),
                name.contains(".f") ? saved.toUpperCase(Locale.ROOT) : saved);
        assertThat(Call.of("run", other, "--generate", "--np", 1).result())
                .isEqualTo(Call.of("run", clean, "--generate", "--np", 1).result());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.c    | int\u00a0a;                           | column 4 holds a non-breaking space (U+00A0)
            a.c    | char *s = “a”;                        | column 11 holds a curly quote (U+201C): type "
            a.c    | int a\u200b;                          | column 6 holds an invisible character (U+200B)
            a.f90  | x = 1 − 2~end                         | column 7 holds a typographer's dash (U+2212): type -
            a.f90  | x = 0,5~end                           | if 0,5 is one number, write 0.5
            a.f90  | ! all on one line^x = 1^end           | a carriage return alone
            a.f90  | C     A COMMENT~      END             | if the file is in fixed form, end its name in .f
            a.loop | symbol\u00a0N;                        | column 7 holds a non-breaking space
            a.loop | scalar x; x = 2 × x;                  | column 17 holds a multiplication sign (U+00D7): type *
            a.if1  | T\u00a01 1 0                          | column 2 holds a non-breaking space
            a.sis  | define f function f(x: real returns real) 0,25 * x end function | if 0,25 is one number, write 0.25
            """)
    void anErrorNamesWhatWasPasted(String name, String text, String cause) throws IOException {
        Path file =
                Files.writeString(folder.resolve(name), text.replace('~', '\n').replace('^', '\r'));
        assertThat(Call.of("check", file).failure(1)).contains(cause);
    }

    @ParameterizedTest
    @CsvSource({"a.in, --input", "a.plan.toml, --plan", "a.CPP, C++"})
    void aFileThatIsNoProgramIsToldFromOne(String name, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "4");
        assertThat(Call.of("run", sample("first-steps/squares.sis"), file).failure(2))
                .contains(cause);
    }

    @Test
    void aCommentAfterTheErrorIsNotBlamed() throws IOException {
        Path file = Files.writeString(folder.resolve("a.c"), "int f(void) { return b; } // it’s\u00a0fine");
        assertThat(Call.of("check", file).failure(1)).contains("error: b is not declared\n");
    }

    @Test
    void aDecimalCommaThatCAcceptsGetsAWarning() throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.c"),
                "#include <math.h>\nvoid f(double *a) { a[0] = 0,5 * a[1]; a[1] = fmax(1,2), a[2] = 1; }");
        assertThat(Call.of("check", file).err()).containsOnlyOnce("warning").contains("write 0.5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sis", "if1", "c", "f", "f90", "loop"})
    void utf16IsNamedWithOrWithoutItsMark(String extension) throws IOException {
        for (String mark : List.of("", "\uFEFF")) {
            Path file = Files.writeString(folder.resolve("a." + extension), mark + "x = 1;\n", UTF_16LE);
            assertThat(Call.of("check", file).failure(1)).contains("save it as UTF-8");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            format\u00a0= 1                  | column 7 holds a non-breaking space
            format = 1~[[nest]]~id = “main.1” | p.toml:3:1: error: this plan is not valid TOML: Unknown token; column 6 holds a curly
            format = 1,0                     | if 1,0 is one number, write 1.0
            """)
    void aPlanNamesWhatWasPasted(String text, String cause) throws IOException {
        Path plan = Files.writeString(folder.resolve("p.toml"), text.replace('~', '\n'));
        assertThat(Call.of("analyze", sample("first-steps/squares.sis"), "--plan", plan)
                        .failure(1))
                .contains(cause);
    }

    @Test
    void inputNamesWhatWasPasted() {
        assertThat(Call.withInput("4\u00a0", "run", sample("first-steps/squares.sis"))
                        .failure(1))
                .contains("non-breaking space");
    }

    @ParameterizedTest
    @CsvSource({"tr, TR", "de, DE"})
    void theLocaleChangesNothing(String language, String country) throws IOException {
        Path sisal = Files.writeString(
                folder.resolve("JACOBI.SIS"),
                Repository.read(sample("thesis/jacobi.sis")).toUpperCase(Locale.ROOT));
        Path fortran = Files.writeString(
                folder.resolve("PIVOT.F"),
                Repository.read(Repository.path("test-support/data/loops/split-pivot.f"))
                        .toUpperCase(Locale.ROOT));
        String[] paths = {
            sisal.toString(),
            fortran.toString(),
            sample("recurrences/wavefront.c").toString(),
            folder.toString()
        };
        assertThat(Finished.run(
                                Finished.java(
                                        List.of(
                                                "-Duser.language=" + language,
                                                "-Duser.country=" + country,
                                                "-Dfile.encoding=ISO-8859-1"),
                                        MainCommands.class,
                                        paths),
                                "")
                        .result())
                .isEqualTo(MainCommands.outputs(paths));
    }

    private static Path sample(String name) {
        return Repository.path("sample-programs/" + name);
    }

    /** In a JVM of its own, since classes keep what they make from the locale when they are loaded. */
    static final class MainCommands {
        private MainCommands() {}

        public static void main(String[] paths) throws IOException {
            Terminal.ofProcess().result(outputs(paths));
            System.exit(0);
        }

        static String outputs(String[] paths) throws IOException {
            List<String> outputs = new ArrayList<>();
            Path folder = Path.of(paths[3]);
            outputs.add(Call.of("if1", paths[0], "--optimised").result());
            for (String page : List.of("page.html", "page.tex")) {
                Call.of("render", paths[0], "--view", "DERIVATION", "-o", folder.resolve(page))
                        .result();
                outputs.add(Files.readString(folder.resolve(page)));
            }
            for (String program : List.of(paths).subList(0, 3)) {
                outputs.add(Call.of("analyze", program, "--mapping", "CYCLIC").result());
                outputs.add(Call.of("analyze", program, "--json").result());
                outputs.add(Call.of("run", program, "--generate", "--np", 2).result());
                Call.of("render", program, "--view", "SPACE", "-o", folder.resolve("space.svg"))
                        .result();
                outputs.add(Files.readString(folder.resolve("space.svg")));
                Path project = Files.createTempDirectory(folder, "project");
                Call.of("export", program, "--target", "c", "-o", project).result();
                try (Stream<Path> files = Files.walk(project)) {
                    files.filter(Files::isRegularFile)
                            .sorted()
                            .map(Repository::read)
                            .forEach(outputs::add);
                }
            }
            return String.join("\n", outputs) + "\n";
        }
    }
}
