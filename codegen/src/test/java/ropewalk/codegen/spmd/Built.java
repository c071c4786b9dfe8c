package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ropewalk.choice.Choices;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.JavaTarget;
import ropewalk.codegen.Options;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.cost.Prediction;
import ropewalk.cost.RunRecord;
import ropewalk.runtime.Outcome;
import ropewalk.source.Source;
import ropewalk.verify.InProcess;
import ropewalk.verify.InputGenerator;
import ropewalk.verify.JavaSource;
import ropewalk.verify.Verdict;
import ropewalk.verify.Verifier;

/** A distributed program, compiled and ready to run on any number of ranks. */
record Built(Compilation compilation, String code, InProcess program) {
    static Compilation compilation(String source, int ranks, Choices choices) {
        return new Compilation(
                List.of(new Source("test.sis", source)),
                Settings.DEFAULT.withRanks(ranks).withChoices(choices));
    }

    static Built of(Compilation compilation) {
        return all(List.of(compilation)).get(0);
    }

    static List<Built> all(List<Compilation> compilations) {
        List<GeneratedProgram> generated =
                compilations.stream().map(Built::generate).toList();
        List<InProcess> programs = InProcess.compileAll(generated.stream()
                .map(one -> new JavaSource(one.className(), one.text()))
                .toList());
        return IntStream.range(0, compilations.size())
                .mapToObj(k -> new Built(compilations.get(k), generated.get(k).text(), programs.get(k)))
                .toList();
    }

    private static GeneratedProgram generate(Compilation compilation) {
        try {
            return JavaTarget.generate(
                    Spmd.lower(compilation.plan()),
                    new Options(compilation.settings().plain(), "test.sis"));
        } catch (RuntimeException e) {
            throw new AssertionError(describe(compilation), e);
        }
    }

    private static String describe(Compilation compilation) {
        return compilation.sources().get(0).text() + "\n" + compilation.settings();
    }

    /** Runs the program, and checks its results against the interpreter and its traffic against the prediction. */
    RunRecord verified(int ranks, String input) {
        Outcome outcome = program.run(ranks, input);
        String context = "on " + ranks + " ranks:\n" + describe(compilation) + "\n"
                + input.lines().findFirst().orElse("");
        assertThat(outcome.succeeded())
                .as("%s %s", outcome.succeeded() ? "" : outcome.message(), context)
                .isTrue();
        Verdict verdict = Verifier.of(compilation.module(), compilation.entry().name(), input)
                .judge(outcome, ranks > 1 && compilation.plan().regroups());
        assertThat(verdict.agrees()).as("%s %s", verdict.message(), context).isTrue();
        RunRecord record = RunRecord.parse(outcome.measurements());
        assertThat(Prediction.of(compilation.plan(), record)).as(context).contains(record.measured());
        return record;
    }

    /** Input of the shape that the program reads at these sizes. */
    String input(Map<String, Long> sizes) {
        return InputGenerator.generate(compilation, sizes, 1);
    }
}
