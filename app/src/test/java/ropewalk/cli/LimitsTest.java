package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.source.Source;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;

/** What docs/limits.md promises, in a JVM with a small heap, where each call must end within a cap on time. */
class LimitsTest {
    private static final Duration CAP = Duration.ofMinutes(2);
    private static final int DEEP = 20_000;
    private static final String SISAL = "define main function main(n: integer returns integer) %s end function";
    private static final String C = "void f(int n, double a[n], double b[n][n]) {\n%s\n}";

    /** A call, and a part of what it must say. */
    private record Case(String extension, String text, String call, String says) {}

    @TempDir
    Path folder;

    @Test
    void whatIsPastALimitIsRefused() {
        inSmallJvm("refusals");
    }

    @Test
    void aRegionThatIsTooHardGivesWayWithANote() {
        inSmallJvm("regions");
    }

    @Test
    void aFloodOfOutputEndsTheComparison() {
        OutsideProgram.require("gcc", Finished.canRun("cc"));
        inSmallJvm("floods");
    }

    private void inSmallJvm(String group) {
        assertThat(Finished.run(Finished.java(List.of("-Xmx256m"), LimitsTest.class, group, folder.toString()), "")
                        .result())
                .isEmpty();
    }

    /** Prints each call that does not say what it should. */
    public static void main(String[] arguments) throws IOException {
        for (Case one : switch (arguments[0]) {
            case "refusals" -> refusals();
            case "regions" -> regions();
            default -> floods();
        }) {
            Path file = Files.writeString(Path.of(arguments[1], "big." + one.extension()), one.text());
            List<Object> words = new ArrayList<>(List.of(one.call().split(" ")));
            words.add(1, file);
            Call call = assertTimeoutPreemptively(CAP, () -> Call.of(words.toArray()), one.says());
            String said = call.err() + call.out();
            boolean refused = arguments[0].equals("regions") == (call.status() == 0);
            if (!said.contains(one.says()) || !refused || call.err().length() > 30_000) {
                System.out.println(one.extension() + " " + one.call() + " should say '" + one.says() + "': "
                        + said.substring(0, Math.min(300, said.length())));
            }
        }
        System.exit(0);
    }

    private static List<Case> refusals() {
        String brackets = "(".repeat(DEEP) + "1" + ")".repeat(DEEP);
        String chain = "1" + "+1".repeat(DEEP);
        String fill = "define main function main(n: integer returns real) array_fill(1, n, 1.0)[n] end function";
        return List.of(
                new Case("sis", " ".repeat(Source.MOST_BYTES + 1), "check", "larger than the limit of 16 MB"),
                new Case("sis", SISAL.formatted(brackets), "check", "nest"),
                new Case("sis", SISAL.formatted("n"), "analyze --np 1025", "from 1 to 1024"),
                new Case("sis", fill, "run --generate --np 1 --param n=2000000000", "out of memory"),
                new Case(
                        "if1",
                        "T 1 1 3\nT 2 8 1 0\nT 3 3 2 2\nX 3 \"main\"\n" + "{ Compound 1 1\nG 0\n".repeat(DEEP),
                        "check",
                        "nest"),
                new Case("c", C.formatted("n = " + brackets + ";"), "check", "nested"),
                new Case("c", C.formatted("for (;;)".repeat(DEEP) + ";"), "check", "nested too deeply"),
                new Case("c", C.formatted("b[0][0] = 1;"), "run --generate --param n=100000", "elements"),
                new Case(
                        "c",
                        "double a[100000][100000]; void f(void) { a[0][0] = 1; }",
                        "verify --generate",
                        "elements"),
                new Case("c", "int f(int n) { return n < 0 ? 0 : 1 + f(n); }", "verify --generate --np 1", "recursion"),
                new Case("f90", "x = " + brackets + "\nend", "check", "nested"),
                new Case("f90", "x = " + chain + "\nend", "check", "nested"),
                new Case("f90", "do\n".repeat(DEEP) + "end do\n".repeat(DEEP) + "end", "check", "nested"),
                new Case("loop", "scalar x; x = " + brackets + ";", "check", "nested"),
                new Case("loop", "{".repeat(DEEP), "check", "nested"));
    }

    private static List<Case> regions() {
        String moduli = """
                for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++)
                  if ((i + j) % 127 < 40 && (j + k) % 301 < 100)
                    a[(997 * i + 1009 * j + 13 * k) % 1013] = a[(991 * i + 983 * j + 7 * k) % 977];
                """;
        String rows = "for (int i = 1; i < n - 20; i++) {%s}";
        return List.of(
                new Case("c", C.formatted(moduli), "analyze", "too costly to find exactly"),
                new Case(
                        "c",
                        C.formatted(rows.formatted(each(201, k -> "a[i] += " + k + ";"))),
                        "analyze --json",
                        "more than 200 statements"),
                new Case(
                        "c",
                        C.formatted(each(40, k -> "for (int i%d = 0; i%<d < n; i%<d++)".formatted(k))
                                + "b[i28][i39] += 1;"),
                        "analyze",
                        "more than 12 loops deep"));
    }

    private static List<Case> floods() {
        return Stream.of("printf(\"again\\n\")", "fprintf(stderr, \"again\\n\")", "fprintf(stderr, \"%999d\", 1)")
                .map(print -> new Case(
                        "c",
                        "#include <stdio.h>\nint main(void) { for (;;) " + print + "; }",
                        "verify --target openmp",
                        print.contains("999") ? "does not fit in memory" : "prints too much to compare"))
                .toList();
    }

    private static String each(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining("\n"));
    }
}
