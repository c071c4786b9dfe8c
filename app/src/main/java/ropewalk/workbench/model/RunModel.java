package ropewalk.workbench.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import ropewalk.compile.Compilation;
import ropewalk.cost.Prediction;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Job;
import ropewalk.launch.Launcher;
import ropewalk.launch.Run;
import ropewalk.launch.RunReport;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.verify.InputGenerator;
import ropewalk.viz.draw.Quantities;

/** Runs the program as it is in the editor, and keeps what the last run reported. */
public final class RunModel {
    /** The name under which the launcher reports a place in the input. */
    public static final String INPUT = "input";

    private static final Pattern POSITIONED = Pattern.compile("(?s)(.*?):(\\d{1,9}):(\\d{1,9}): error: (.*)");

    /** A run that finished. */
    public record Result(RunRecord record, Optional<Traffic> predicted) {}

    private final Workers workers;
    private final Document document;
    private final PlanModel plan;
    private final Launcher launcher;
    private final OutputLog output;
    private final ObjectProperty<EngineKind> engine = new SimpleObjectProperty<>(EngineKind.EMBEDDED);
    private final BooleanProperty running = new SimpleBooleanProperty();
    private final BooleanProperty outdated = new SimpleBooleanProperty();
    private final StringProperty status = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Result>> result = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Diagnostic>> fault = new SimpleObjectProperty<>(Optional.empty());
    private final List<Runnable> onInputGenerated = new ArrayList<>();
    private Runnable cancel = () -> {};
    private Runnable cancelGenerating = () -> {};

    RunModel(Workers workers, Document document, PlanModel plan, Launcher launcher) {
        this.workers = workers;
        this.document = document;
        this.plan = plan;
        this.launcher = launcher;
        output = new OutputLog(workers);
        Stream.of(document.text(), document.input(), document.plan(), plan.ranks())
                .forEach(input -> input.subscribe(() -> {
                    outdated.set(true);
                    fault.set(Optional.empty());
                }));
        document.onOpen(() -> {
            cancelGenerating.run();
            stop();
            reset("");
        });
    }

    public ObjectProperty<EngineKind> engine() {
        return engine;
    }

    public ReadOnlyBooleanProperty running() {
        return running;
    }

    /** Whether the program, its input or its plan has changed since the last run began. */
    public ReadOnlyBooleanProperty outdated() {
        return outdated;
    }

    public ReadOnlyStringProperty status() {
        return status;
    }

    public OutputLog output() {
        return output;
    }

    public ReadOnlyObjectProperty<Optional<Result>> result() {
        return result;
    }

    public ReadOnlyObjectProperty<Optional<Diagnostic>> fault() {
        return fault;
    }

    public void onInputGenerated(Runnable action) {
        onInputGenerated.add(action);
    }

    public void start() {
        if (running.get()) {
            return;
        }
        Callable<Compilation> current = plan.current();
        String typed = document.input().get();
        Path longInput = typed.isEmpty() ? document.saved().get().longInput() : null;
        EngineKind chosen = engine.get();
        String ranks = Quantities.count(plan.ranks().get(), "rank");

        reset("Running on " + ranks + "…");
        running.set(true);
        Consumer<String> sink = output.open();
        cancel = workers.submit(
                () -> execute(current.call(), chosen, longInput == null ? typed : Files.readString(longInput), sink),
                finished -> end("Finished on " + ranks + ".", () -> result.set(Optional.of(finished))),
                failure -> end("The run failed.", () -> fail(failure)));
    }

    public void stop() {
        cancel.run();
        end("The run was stopped.", () -> {});
    }

    /** Replaces the input with values of the shape that the program reads, at the size of the pictures. */
    public void generateInput() {
        Callable<Compilation> current = plan.current();
        SizeChoice size = plan.pictureSizes().get();
        cancelGenerating.run();
        cancelGenerating = workers.submit(
                () -> {
                    Compilation compilation = current.call();
                    String text = InputGenerator.generate(compilation, size.in(compilation), 1);
                    if (text.length() > Document.LONGEST_SHOWN_INPUT) {
                        throw new IllegalArgumentException("at " + size.describe(SizeChoice.namesIn(compilation))
                                + " it would be too long to show");
                    }
                    return text;
                },
                text -> {
                    document.input().set(text);
                    onInputGenerated.forEach(Runnable::run);
                },
                failure -> status.set("No input was made: " + Failures.describe(failure) + "."));
    }

    private Result execute(Compilation compilation, EngineKind chosen, String input, Consumer<String> sink)
            throws Exception {
        Run run = launcher.start(Job.of(compilation, chosen), input, sink);
        RunReport report;
        try {
            report = run.report().get();
        } catch (InterruptedException e) {
            run.stop();
            throw e;
        }
        if (!report.succeeded()) {
            List<Source> sources = new ArrayList<>(compilation.sources());
            sources.add(new Source(INPUT, input));
            throw locate(report.message(), sources);
        }
        RunRecord record = RunRecord.parse(report.measurements());
        return new Result(record, Prediction.of(compilation.plan(), record));
    }

    private static CompileError locate(String message, List<Source> sources) {
        Matcher parts = POSITIONED.matcher(message.strip());
        if (parts.matches()) {
            int number = Integer.parseInt(parts.group(2));
            for (Source source : sources) {
                if (source.name().equals(parts.group(1)) && number >= 1 && number <= source.lineCount()) {
                    Span line = source.line(number);
                    int start = Math.min(line.end(), line.start() + Math.max(0, Integer.parseInt(parts.group(3)) - 1));
                    return new CompileError(new Span(source, start, line.end()), parts.group(4));
                }
            }
        }
        return new CompileError(Span.NONE, message.strip().replaceFirst("^error: ", ""));
    }

    private void fail(Throwable failure) {
        Diagnostic cause = Failures.diagnose(failure).get(0);
        output.open().accept(cause.render() + "\n");
        fault.set(Optional.of(cause));
    }

    private void end(String words, Runnable outcome) {
        if (running.get()) {
            outcome.run();
            output.flush();
            status.set(words);
            running.set(false);
        }
    }

    private void reset(String words) {
        output.clear();
        result.set(Optional.empty());
        fault.set(Optional.empty());
        outdated.set(false);
        status.set(words);
    }
}
