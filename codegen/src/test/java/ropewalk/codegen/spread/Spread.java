package ropewalk.codegen.spread;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import ropewalk.c.CReader;
import ropewalk.c.Preprocessing;
import ropewalk.choice.Pins;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.JavaTarget;
import ropewalk.codegen.Options;
import ropewalk.cost.RunRecord;
import ropewalk.dependence.Dependences;
import ropewalk.execute.Arguments;
import ropewalk.execute.KernelInterpreter;
import ropewalk.fortran.FortranReader;
import ropewalk.interpret.Value;
import ropewalk.ir.Program;
import ropewalk.looplanguage.LoopReader;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Unit;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.FibreWriter;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Signature;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scheduler.Scheduler;
import ropewalk.scop.Scops;
import ropewalk.source.Source;
import ropewalk.spread.Distribution;
import ropewalk.spread.Distributor;
import ropewalk.spread.TrafficCount;
import ropewalk.verify.Conversion;
import ropewalk.verify.InProcess;
import ropewalk.verify.JavaSource;
import ropewalk.verify.SignatureText;

/** A kernel whose regions are distributed under some choices, and the checks of its runs. */
record Spread(Kernel kernel, List<Distributor> distributors, String choices) {
    static Spread of(Source source, Wishes wishes, Pins pins) {
        Unit unit = read(source);
        List<Distributor> distributors = Scops.of(unit).stream()
                .map(Dependences::of)
                .map(dependences -> Distributor.of(
                        Scheduler.of(dependences, wishes, Map.of()),
                        dependences,
                        pins,
                        3,
                        Map.of(),
                        wishes.strategy() != Strategy.AUTO))
                .toList();
        return new Spread(Kernel.first(unit), distributors, wishes + " " + pins);
    }

    static Wishes wishing(Strategy strategy, Integer... tile) {
        return new Wishes(strategy, List.of(tile), List.of(), false);
    }

    private static Unit read(Source source) {
        if (source.name().endsWith(".c")) {
            return CReader.read(source, Preprocessing.NONE);
        }
        return source.name().endsWith(".loop") ? LoopReader.read(source) : FortranReader.read(source);
    }

    List<Distribution> distributions() {
        return distributors.stream()
                .flatMap(distributor -> distributor.distribution().stream())
                .toList();
    }

    Program program() {
        return SpreadProgram.of(kernel, distributions(), List.of(), false);
    }

    Options options() {
        return new Options(true, kernel.unit().source().name());
    }

    JavaSource java() {
        GeneratedProgram generated = JavaTarget.generate(program(), options());
        return new JavaSource(generated.className(), generated.text());
    }

    Signature signature() {
        return Signature.parse(SignatureText.of(kernel.inputNames(), kernel.signature()));
    }

    List<Value> arguments(Map<String, Long> sizes) {
        return Arguments.generate(kernel, sizes, 1);
    }

    String fibre(List<Value> arguments) {
        List<FibreType> types =
                signature().parameters().stream().map(FibreType.Part::type).toList();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            FibreWriter.write(Conversion.toRuntime(arguments, types), types, FibreWriter.Digits.ALL, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(StandardCharsets.US_ASCII);
    }

    /** Runs on the embedded engine, and checks the results and the traffic. */
    RunRecord check(InProcess program, int ranks, Map<String, Long> sizes) {
        List<Value> arguments = arguments(sizes);
        Outcome outcome = program.run(ranks, fibre(arguments));
        return check(outcome, arguments, ranks + " ranks, " + sizes);
    }

    RunRecord check(Outcome outcome, List<Value> arguments, String run) {
        String context = run + ", " + choices + "\n" + kernel.unit().source().text();
        assertThat(outcome.message()).as(context).isEmpty();
        assertThat(Conversion.results(outcome)).as(context).isEqualTo(KernelInterpreter.run(kernel, arguments));
        RunRecord record = RunRecord.parse(outcome.measurements());
        assertThat(TrafficCount.predict(distributions(), record)).as(context).contains(record.measured());
        return record;
    }
}
