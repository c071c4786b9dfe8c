package ropewalk.codegen.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ropewalk.codegen.Options;
import ropewalk.codegen.c.Mpi.Ended;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.cost.Prediction;
import ropewalk.cost.RunRecord;
import ropewalk.runtime.Outcome;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.verify.Reference;
import ropewalk.verify.Verdict;
import ropewalk.verify.Verifier;

/** A program built for the C target, in a folder of its own. */
public record CProgram(Compilation compilation, Mpi mpi, Path folder) {
    public static Compilation compilation(String name, String text) {
        return new Compilation(List.of(new Source(name, text)), Settings.DEFAULT);
    }

    static Compilation compilation(Path file) {
        return compilation(file.toString(), Repository.read(file));
    }

    static Options options(Compilation compilation) {
        return new Options(
                compilation.settings().plain(), compilation.sources().get(0).name());
    }

    public static CFile generate(Compilation compilation) {
        return CTarget.generate(Spmd.lower(compilation.plan()), options(compilation));
    }

    public static CProgram of(Compilation compilation, Mpi mpi, Path folder, CFile... usersOwn) {
        mpi.build(
                folder,
                Stream.concat(Stream.of(generate(compilation)), Stream.of(usersOwn))
                        .toList(),
                CSupport.program());
        return new CProgram(compilation, mpi, folder);
    }

    static CProgram of(String sisal, Path folder, CFile... usersOwn) {
        return of(compilation("test.sis", sisal), Mpi.OPEN_MPI, folder, usersOwn);
    }

    /** The input goes through a file named {@code input}, unless it is empty. */
    Ended run(int ranks, String input, String... options) {
        Mpi.write(folder, List.of(new CFile("input", input)));
        Stream<String> file = input.isEmpty() ? Stream.empty() : Stream.of("--input", "input");
        return mpi.run(
                folder, ranks, "", Stream.concat(file, Stream.of(options)).toList());
    }

    /** What a run prints, which must succeed. */
    String output(int ranks, String input, String... options) {
        Ended ended = run(ranks, input, options);
        assertThat(ended.errors()).as(() -> describe(ranks, input)).isEmpty();
        assertThat(ended.status()).as(() -> describe(ranks, input)).isZero();
        return ended.output();
    }

    /** The one line of a run that must end with status 1 and print nothing. */
    String fault(int ranks, String input, String... options) {
        Ended ended = run(ranks, input, options);
        assertThat(ended)
                .as(() -> describe(ranks, input))
                .extracting(Ended::status, Ended::output)
                .containsExactly(1, "");
        assertThat(ended.errors()).hasLineCount(1).contains("error: ");
        return ended.errors().strip();
    }

    /** Checks the results against the interpreter's, and the traffic against the prediction. A fault must be matched by a fault. */
    public void verify(int ranks, String input) {
        Ended ended = run(ranks, input, "--exact", "--record", "record");
        String context = describe(ranks, input) + "\n" + ended.errors();
        Outcome outcome = Outcome.failed(Outcome.Ending.FAULT, ended.errors());
        if (ended.status() == 0) {
            RunRecord record = record();
            assertThat(record.ranks()).hasSize(ranks);
            assertThat(Prediction.of(compilation.plan(), record)).as(context).contains(record.measured());
            outcome = Outcome.read(
                    new ByteArrayInputStream(ended.output().getBytes(StandardCharsets.US_ASCII)),
                    Reference.signature(
                                    compilation.module(), compilation.entry().name())
                            .results(),
                    "");
        } else {
            assertThat(ended.errors()).as(context).hasLineCount(1).contains(": error: ");
        }
        Verdict verdict = Verifier.of(compilation.module(), compilation.entry().name(), input)
                .judge(outcome, ranks > 1 && compilation.plan().regroups());
        assertThat(verdict.agrees()).as("%s %s", verdict.message(), context).isTrue();
    }

    /** The record of the last run that was verified. */
    public RunRecord record() {
        return RunRecord.parse(Repository.read(folder.resolve("record")));
    }

    private String describe(int ranks, String input) {
        return "on " + ranks + " ranks in " + folder + ":\n"
                + compilation.sources().get(0).text() + "\n" + compilation.settings() + "\n"
                + input.lines().findFirst().orElse("");
    }
}
