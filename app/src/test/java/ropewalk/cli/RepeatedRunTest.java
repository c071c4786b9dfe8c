package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** A repeated run takes its code from the cache, and must notice whatever has changed. */
class RepeatedRunTest {
    @TempDir
    Path folder;

    @Test
    void followsHeadersAndMacros() throws IOException {
        Path far = Files.createDirectories(folder.resolve("far"));
        Files.writeString(far.resolve("step.h"), "#define STEP 1\n");
        Path program = Files.writeString(
                folder.resolve("add.c"), "#include \"step.h\"\nint add(int n) { return n + STEP * K; }\n");
        List<Object> call = List.of("run", program, "-I", far, "-DK=1");

        assertThat(result("10", call)).isEqualTo("11");
        assertThat(result("20", call)).isEqualTo("21");
        Files.writeString(far.resolve("step.h"), "#define STEP 2\n");
        assertThat(result("10", call)).isEqualTo("12");
        Files.writeString(folder.resolve("step.h"), "#define STEP 3\n");
        assertThat(result("10", call)).as("a nearer header of the same name").isEqualTo("13");
        assertThat(result("10", List.of("run", program, "-I", far, "-DK=2"))).isEqualTo("16");
    }

    @Test
    void followsThePlanAndRepeatsItsWarnings() throws IOException {
        Path program = Files.writeString(
                folder.resolve("one.sis"), "define main function main(returns integer) 1 end function");
        Path plan = Files.writeString(folder.resolve("plan.toml"), "format = 1\n[[nest]]\nid = 'gone.1'\nC = '1'\n");

        Call first = Call.of("run", program, "--plan", plan);
        assertThat(first.err()).contains("gone.1");
        assertThat(Call.of("run", program, "--plan", plan)).isEqualTo(first);
        Files.writeString(plan, "format = 1\n");
        assertThat(Call.of("run", program, "--plan", plan)).isEqualTo(new Call(0, first.out(), ""));
    }

    @Test
    void everyOptionOfThePlanTellsRunsApart() {
        List<List<String>> wordings = Stream.of(
                        "--np 4",
                        "--np 5",
                        "--plain",
                        "--entry f",
                        "--grid 2x2",
                        "--mapping cyclic",
                        "--decompose 1",
                        "--decompose 1 --decompose 0",
                        "--param n=5",
                        "--regroup",
                        "--tile 4x4",
                        "-DN",
                        "-IN")
                .map(options -> CommandLine.populateCommand(new Planning(), options.split(" ")))
                .map(parsed -> parsed.plan.wording().toList())
                .toList();

        assertThat(wordings)
                .doesNotHaveDuplicates()
                .allSatisfy(words -> assertThat(words).hasSizeGreaterThan(1));
    }

    private static final class Planning {
        @Mixin
        PlanOptions plan = new PlanOptions();
    }

    private static String result(String input, List<Object> call) {
        return Call.withInput(input, call.toArray()).result().strip();
    }
}
