package ropewalk.codegen.dropin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.c.CReader;
import ropewalk.c.CText;
import ropewalk.c.Preprocessing;
import ropewalk.dependence.Dependences;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Unit;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scheduler.Scheduler;
import ropewalk.scop.Scop;
import ropewalk.scop.Scops;
import ropewalk.source.Source;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;

/** Runs the exported functions of a C file and of its drop-in on the same random data, with one compilation for each. */
final class Kernels {
    static final List<String> STRICT = List.of("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror");

    private static final String DRIVER = """
            #include <stdio.h>
            #include <stdlib.h>
            static unsigned long state;
            static int draw(void) { return (int) ((state = state * 6364136223846793005UL + 1) >> 40); }
            #define MAKE(type, x, count, real) long x##_count = count; type *x = malloc((x##_count + 1) * sizeof *x); \\
                for (long e = 0; e < x##_count; e++) x[e] = real ? (type) (draw() % 2001 - 1000) / 1024 : (type) (draw() % 4)
            #define SHOW(x) for (unsigned long e = 0; e < x##_count * sizeof *x; e++) \\
                state = state * 1000003 + ((unsigned char *) x)[e]; free(x)
            """;

    private Kernels() {}

    static CText read(String text) {
        return CReader.text(new Source("kernels.c", text), Preprocessing.NONE);
    }

    static Function<Scop, Scheduled> wishing(Strategy strategy, Integer... tile) {
        Wishes wishes = new Wishes(strategy, List.of(tile), List.of(), false);
        return scop -> Scheduler.of(Dependences.of(scop), wishes, Map.of()).chosen();
    }

    static List<Scheduled> scheduled(CText file, Function<Scop, Scheduled> scheduler) {
        return Scops.of(file.unit()).stream().map(scheduler).toList();
    }

    static String openMp(String text, Function<Scop, Scheduled> scheduler) {
        CText file = read(text);
        return DropIn.OPENMP.of(file, scheduled(file, scheduler), false).text();
    }

    /** Each translation, built strictly with its flags, leaves what the original does, on one thread and on three. */
    static void assertAgree(Path folder, String original, Map<String, List<String>> translations) throws IOException {
        Path driver = Files.writeString(
                folder.resolve("driver.c"), driver(read(original).unit()));
        compile(List.of("-w", "-c", driver.toString(), "-o", driver + ".o"));
        String expected = run(build(folder, original, List.of("-w", driver + ".o")), 1);
        for (Map.Entry<String, List<String>> translation : translations.entrySet()) {
            List<String> flags = new ArrayList<>(STRICT);
            flags.addAll(translation.getValue());
            flags.addAll(List.of("-Wno-unused-parameter", "-DRW_GRAIN=0", driver + ".o"));
            // A region that is left as it is keeps its marks, of which gcc warns.
            Path program = build(folder, translation.getKey().replaceAll("#pragma (end)?scop", ""), flags);
            assertEquals(expected.lines().toList(), run(program, 1).lines().toList());
            assertEquals(expected.lines().toList(), run(program, 3).lines().toList());
        }
    }

    static Path build(Path folder, String text, List<String> flags) throws IOException {
        Path source = Files.writeString(Files.createTempFile(folder, "program", ".c"), text);
        Path program = Path.of(source + ".out");
        compile(Stream.concat(flags.stream(), Stream.of(source.toString(), "-lm", "-o", program.toString()))
                .toList());
        return program;
    }

    private static void compile(List<String> arguments) {
        OutsideProgram.require("gcc", Finished.canRun("gcc"));
        Finished.run(
                        Stream.concat(Stream.of("gcc", "-ffp-contract=off"), arguments.stream())
                                .toList(),
                        "")
                .result();
    }

    static String run(Path program, int threads) {
        return Finished.run(
                        List.of("env", "OMP_WAIT_POLICY=passive", "OMP_NUM_THREADS=" + threads, program.toString()), "")
                .result();
    }

    private static String driver(Unit unit) {
        StringBuilder text = new StringBuilder(DRIVER);
        StringBuilder calls = new StringBuilder();
        for (Procedure kernel : unit.procedures()) {
            if (kernel.exported()) {
                text.append("void ").append(kernel.name()).append("();\n");
                calls.append(call(unit, kernel));
            }
        }
        return text + "int main(void) {\nstatic const int sizes[] = {1, 2, 7, 21};\n"
                + "for (int round = 0; round < 4; round++) {\n" + calls + "}\n}\n";
    }

    /** The first two integers are sizes that differ, and any others are small. */
    private static String call(Unit unit, Procedure kernel) {
        CellExpressions printer =
                new CellExpressions(variable -> variable.name(), unit, Map.of(), new Prelude(unit.source()));
        StringBuilder before = new StringBuilder("{ state = round;\n");
        StringBuilder after = new StringBuilder();
        List<String> values = new ArrayList<>(List.of("sizes[round]", "sizes[round] * 2 / 3 + 1"));
        for (Declaration parameter :
                kernel.parameters().stream().map(unit::declarationOf).toList()) {
            String type = CellExpressions.typeName(parameter.storage());
            String name = parameter.variable().name();
            if (parameter.isArray()) {
                String count = parameter.dimensions().stream()
                        .map(dimension -> printer.of(Objects.requireNonNull(dimension.extent()))
                                .parenthesised())
                        .collect(Collectors.joining(" * "))
                        .replaceAll("\\p{Cntrl}", " ");
                int real = type.equals("double") || type.equals("float") ? 1 : 0;
                before.append("MAKE(%s, %s, %s, %d);\n".formatted(type, name, count, real));
                after.append("SHOW(%s);\n".formatted(name));
            } else {
                before.append(
                        "%s %s = %s;\n".formatted(type, name, values.isEmpty() ? "round % 3 / 2" : values.remove(0)));
            }
        }
        String arguments = kernel.parameters().stream().map(Object::toString).collect(Collectors.joining(", "));
        return before + kernel.name() + "(" + arguments + ");\n" + after + "printf(\"" + kernel.name()
                + " %d %lx\\n\", round, state); }\n";
    }
}
