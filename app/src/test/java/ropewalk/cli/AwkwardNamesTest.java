package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;

/** Names that mean something in a target's language or library, and text that would end a comment or start a command. */
class AwkwardNamesTest {
    /** Free to use in all four languages. */
    private static final List<String> NAMES = words("""
            new this package final byte native throws boolean Math String Object java ropewalk System args heap rank
            ranks c0 c1 t1 tile lo hi floord ceild thread threads rw_rank rw_min omp_get_thread_num result values
            y0 j1 gamma time signal done fi""");

    /** Not for a C file, where they are keywords or macros. */
    private static final List<String> OF_C = words(
            "int long switch static void goto restrict register NULL EOF errno linux stdin bool printf free MPI_Init y1");

    private static final String TEXT = "*/ \\u000a \\u00zz /* </text><b>& $(x) `x` %s ??/ é \\";
    private static final String FILE = "2 class's $x \\u00 & é";

    @TempDir
    Path folder;

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }

    private static String each(List<String> names, String between, Function<String, String> text) {
        return names.stream().map(text).collect(Collectors.joining(between));
    }

    /** Statements that between them read every name. */
    private static String sums(List<String> names, String statement) {
        return IntStream.range(0, (names.size() + 5) / 6)
                .mapToObj(k -> statement.formatted(String.join(
                        " + ", names.subList(6 * k, Math.min(names.size(), 6 * k + 6)))))
                .collect(Collectors.joining("\n"));
    }

    private static String program(String extension) {
        List<String> all = Stream.concat(NAMES.stream(), OF_C.stream()).toList();
        return switch (extension) {
            case "c" ->
                """
                    // %s.
                    void class(int size, %s, double extends[size][size]) {
                      for (int try = 1; try < size; try++)
                        for (int min = 1; min < size; min++) {
                          extends[try][min] = extends[try - 1][min // %s.
                            ] + extends[try][min - 1];
                          %s
                        }
                    }
                    """.formatted(
                                TEXT,
                                each(NAMES, ", ", name -> "double " + name),
                                TEXT,
                                sums(NAMES, "extends[try][min] += %s;"));
            case "f90" ->
                """
                    subroutine class(sizeof, main, %s)
                      integer :: sizeof, try, for
                      real(8) :: main(sizeof, sizeof)
                      %s
                      do try = 2, sizeof ! %s
                        do for = 1, sizeof
                          main(for, try) = main(for, & ! %s
                            try - 1)
                          %s
                        end do
                      end do
                    end
                    """.formatted(
                                each(all, ", &\n", name -> name),
                                each(all, "\n", name -> "real(8) :: " + name),
                                TEXT,
                                TEXT,
                                sums(all, "main(for, try) = main(for, try) + %s"));
            case "loop" -> """
                    symbol sizeof;
                    array main[sizeof, sizeof];
                    scalar %s;
                    for (index class: 1 to sizeof) for (index double: 1 to sizeof) {
                      main[class, double] = main[class - 1, // %s
                        double] + main[class, double - 1];
                      rank += main[class, double];
                      %s
                    }
                    """.formatted(String.join(", ", all), TEXT, sums(all, "main[class, double] += %s;"));
            default ->
                """
                    define class
                    %%$entry=class
                    function class(sizeof: integer; main: array[real]; %s: real returns array[real])
                      for try in 2, sizeof
                      returns array of main[try - 1 %% %s
                        ] + %s
                      end for
                    end function
                    """.formatted(
                        each(all, ", ", name -> name.equals("NULL") || name.equals("boolean") ? name + "1" : name),
                        TEXT,
                        each(all, " + ", name -> name.equals("NULL") || name.equals("boolean") ? name + "1" : name));
        };
    }

    private Path write(String extension) throws IOException {
        String name = folder.getFileSystem().getSeparator().equals("/") && isUnicode() ? FILE : "2 class's $x";
        return Files.writeString(folder.resolve(name + "." + extension), program(extension));
    }

    private static boolean isUnicode() {
        return "UTF-8".equals(System.getProperty("sun.jnu.encoding"));
    }

    @ParameterizedTest
    @CsvSource({
        "sis, java", "sis, c", "sis, sisal",
        "c, java", "c, c", "c, openmp",
        "f90, java", "f90, c", "f90, openmp",
        "loop, java", "loop, c", "loop, openmp"
    })
    void theyVerifyOnEveryTarget(String extension, String target) throws IOException {
        if (target.equals("c") || target.equals("openmp")) {
            OutsideProgram.require("gfortran and Open MPI", Finished.canRun("gfortran", "mpicc", "mpirun"));
        }
        Stream<Object> tiles = extension.equals("sis") ? Stream.of() : Stream.of("--tile", "2,2");
        Stream<Object> call = Stream.of("verify", write(extension), "--generate", "--np", 2, "--target", target);
        assertThat(Call.of(Stream.concat(call, tiles).toArray()).result()).contains("bit for bit");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rw_call.c   | void Math(int n, double a[n]) { for (int i = 0; i < n; i++) a[i] += 1; }
            -a"b.C      | void rank(int n, double a[n]) { for (int i = 0; i < n; i++) a[i] += 1; }
            String.f90  | subroutine exp2(n, a); real a(n); do i = 1, n; a(i) = a(i) + 1; end do; end
            old.f77     | `      subroutine free(n, a); real a(n); a(1:n) = 1; end`
            Math.sis    | define main function main(n: integer returns integer) for i in 1, n returns value of sum i end for end function
            """)
    void soDoTheNamesOfFilesAndProcedures(String name, String text) throws IOException {
        OutsideProgram.require("gfortran and Open MPI", Finished.canRun("gfortran", "mpicc", "mpirun"));
        Path file = Files.writeString(folder.resolve(name), text);
        for (String target : name.endsWith(".sis") ? List.of("java", "c") : List.of("java", "c", "openmp")) {
            assertThat(Call.of("verify", file, "--generate", "--np", 2, "--target", target)
                            .result())
                    .contains("bit for bit");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sis", "c"})
    void theyStayTextInFigures(String extension) throws Exception {
        Path program = write(extension);
        Path figure = folder.resolve("figure.svg");
        Call.of("render", program, "--view", extension.equals("c") ? "flow" : "references", "-o", figure)
                .result();
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(new ByteArrayInputStream(Files.readAllBytes(figure)))
                        .getElementsByTagName("b")
                        .getLength())
                .isZero();
    }

    @Test
    void theyStayTextInTheDerivation() throws IOException {
        Path page = folder.resolve("page.html");
        Call.of("render", write("sis"), "--view", "derivation", "-o", page).result();
        assertThat(page).content().contains("&lt;/text&gt;&lt;b&gt;&amp;").doesNotContain("<b>&");
    }
}
