package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.cost.Prediction;
import ropewalk.cost.RunRecord;
import ropewalk.interpret.Interpreter;
import ropewalk.interpret.Value;
import ropewalk.mapping.Mapping;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.ProgramOptions;
import ropewalk.runtime.Signature;
import ropewalk.verify.Reference;

/** Each rank reads and writes its own part of a .npy file, whatever the layout. Run more with -Dropewalk.programs=N. */
class NpyLayoutTest {
    private static final int PROGRAMS = Integer.getInteger("ropewalk.programs", 30);

    @TempDir
    Path folder;

    private int compared;

    @Test
    void filesHoldTheInterpretersResultsUnderAnyPlan() throws IOException {
        List<Built> programs = Built.all(LongStream.range(0, PROGRAMS)
                .mapToObj(AnyDecompositionTest::compilation)
                .toList());
        for (Built program : programs) {
            check(program, program.compilation().settings().ranks(), 5, 3);
            check(program, 3, 1, 0);
        }
        assertThat(compared).isGreaterThan(PROGRAMS);
    }

    private void check(Built program, int ranks, long n, long m) throws IOException {
        Compilation compilation = program.compilation();
        Signature signature = Reference.signature(compilation);
        List<Value> arguments = Reference.arguments(signature, program.input(Map.of("n", n, "m", m)));
        List<String> words = new ArrayList<>();
        for (int k = 2; k < arguments.size(); k++) {
            FibreType.Part parameter = signature.parameters().get(k);
            NpyBytes input = NpyBytes.of(arguments.get(k), parameter.type()).orElseThrow();
            Path file =
                    Files.write(folder.resolve(parameter.name()), input.bytes().array());
            String lows = input.lows().stream().map(String::valueOf).collect(Collectors.joining(","));
            words.addAll(List.of("--npy", parameter.name() + "=" + file + "@" + lows));
        }
        List<Value> results = Interpreter.run(compilation.module(), "main", arguments);
        for (int k = 0; k < results.size(); k++) {
            FibreType type = signature.results().get(k);
            if (type.isSequence()) {
                Path file = folder.resolve("result");
                List<String> all = new ArrayList<>(words);
                all.addAll(List.of("--npy-out", (k + 1) + "=" + file));
                Outcome run = program.program().runWith(ProgramOptions.parse(all), ranks, n + " " + m);
                judge(compilation, run, file, NpyBytes.of(results.get(k), type));
            }
        }
    }

    private void judge(Compilation compilation, Outcome run, Path file, Optional<NpyBytes> expected) {
        String context = compilation.sources().get(0).text() + compilation.settings();
        if (expected.isEmpty()) {
            assertThat(run.message()).as(context).contains("is ragged");
            return;
        }
        assertThat(run.message()).as(context).isEmpty();
        assertThat(file).as(context).hasBinaryContent(expected.get().bytes().array());
        RunRecord record = RunRecord.parse(run.measurements());
        assertThat(record.scatterBytes()).as(context).isZero();
        assertThat(Prediction.of(compilation.plan(), record)).as(context).contains(record.measured());
        compared++;
    }

    @Test
    void noRankEverHoldsTheWholeArray() throws IOException {
        int n = 400;
        byte[] data = new byte[4 * n * n];
        new Random(1).nextBytes(data);
        byte[] bytes = NpyBytes.file("{'descr': '<i4', 'fortran_order': False, 'shape': (400, 400), }", data);
        Path input = Files.write(folder.resolve("a.npy"), bytes);
        Path output = folder.resolve("b.npy");
        String copy = """
                define main
                function main(n: integer; a: array[array[integer]] returns array[array[integer]])
                  for i in 1, n cross j in 1, n returns array of max(a[i,j], a[i,j] - n + 400) end for
                end function""";
        List<Choices> layouts = List.of(
                Choices.NONE.decomposing("1 0").mapping(Mapping.BLOCK),
                Choices.NONE.decomposing("0 1").mapping(Mapping.BLOCK),
                Choices.NONE.decomposing("1 0; 0 1").mapping(Mapping.BLOCK),
                Choices.NONE.decomposing("1 0").mapping(new Mapping.BlockCyclic(1)));
        for (Built built : Built.all(layouts.stream()
                .map(choices -> Built.compilation(copy, 4, choices))
                .toList())) {
            Files.deleteIfExists(output);
            Outcome run = built.program()
                    .runWith(
                            ProgramOptions.parse(List.of("--npy", "a=" + input, "--npy-out", "1=" + output)), 4, "400");
            assertThat(output).hasBinaryContent(bytes);
            assertThat(run.output()).isBlank();
            RunRecord record = RunRecord.parse(run.measurements());
            assertThat(record.scatterBytes()
                            + record.gatherBytes()
                            + record.measured().bytes())
                    .isZero();
            // A quarter of the argument and a quarter of the result, with the margins of their rows.
            assertThat(record.ranks())
                    .extracting(RunRecord.RankRecord::peakArrayBytes)
                    .allMatch(peak -> peak >= data.length / 2 && peak <= data.length * 0.55);
        }
    }
}
