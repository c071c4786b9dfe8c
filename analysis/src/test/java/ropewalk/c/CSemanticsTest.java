package ropewalk.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.execute.KernelInterpreter;
import ropewalk.interpret.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Source;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

class CSemanticsTest {
    private static final int SIZES = 8;

    @Test
    void everyCaseHasTheValueThatGccGivesIt(@TempDir Path folder) throws Exception {
        OutsideProgram.require(
                "gcc",
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(place -> Files.isExecutable(Path.of(place, "gcc"))));
        Path file = Repository.path("test-support/data/c/semantics.c");
        Unit unit = CReader.read(Source.read(file), Preprocessing.NONE);
        List<Procedure> cases = unit.procedures().stream()
                .filter(procedure -> procedure.name().startsWith("case_"))
                .toList();
        // Each call has a process of its own, so that it finds the globals as they were at the start.
        String calls = cases.stream()
                .map(each ->
                        "for (int n = 0; n < %d; n++) { if (!fork()) { printf(\"%%a\\n\", %s(n)); return 0; } wait(0); }\n"
                                .replace("%d", Integer.toString(SIZES))
                                .formatted(each.name()))
                .collect(Collectors.joining());
        Files.writeString(
                folder.resolve("main.c"),
                Files.readString(file)
                        + "#include <stdio.h>\n#include <unistd.h>\n#include <sys/wait.h>\nint main(void) {\n" + calls
                        + "}\n");
        run(folder, "gcc", "-w", "-std=gnu99", "-fsigned-char", "-ffp-contract=off", "main.c", "-o", "main", "-lm");
        List<String> expected =
                run(folder, folder.resolve("main").toString()).lines().toList();

        assertThat(cases).hasSizeGreaterThan(20);
        SoftAssertions.assertSoftly(softly -> {
            for (int i = 0; i < cases.size() * SIZES; i++) {
                Kernel kernel = Kernel.of(unit, cases.get(i / SIZES));
                softly.assertThat(KernelInterpreter.run(kernel, List.of(new Value.Int(i % SIZES)))
                                .get(0))
                        .as("%s(%d)", kernel.procedure().name(), i % SIZES)
                        .isEqualTo(new Value.DoubleReal(Double.parseDouble(expected.get(i))));
            }
        });
    }

    @Test
    void theOperandsOfEachOperationHaveOneType() throws IOException {
        Unit unit = CReader.read(Source.read(Repository.path("test-support/data/c/semantics.c")), Preprocessing.NONE);
        for (Step step : Snippets.steps(unit, Step.class)) {
            if (step instanceof Step.Assign || step instanceof Step.Count) {
                assertThat(Steps.expressions(step).stream().map(Expr::type).distinct())
                        .as(step.span().text())
                        .hasSize(1);
            }
            Steps.expressions(step).stream().flatMap(Trees::subexpressions).forEach(part -> {
                if (part instanceof Expr.Apply apply
                        && !(apply.operation() instanceof Operation.Invoke)
                        && !Exprs.is(part, Primitive.CELL)) {
                    assertThat(apply.operands().stream()
                                    .skip(Exprs.is(part, Primitive.CHOOSE) ? 1 : 0)
                                    .map(Expr::type)
                                    .distinct())
                            .as(step.span().text())
                            .hasSize(1);
                }
            });
        }
    }

    private static String run(Path folder, String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
