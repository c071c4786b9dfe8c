package ropewalk.workbench.model;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ropewalk.compile.Compiled;
import ropewalk.cost.RunRecord;
import ropewalk.launch.RunReport;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Makes sense of what a run reports. */
final class RunResults {
    private static final Pattern POSITIONED = Pattern.compile("(?s)(.*?):(\\d{1,9}):(\\d{1,9}): error: (.*)");

    private RunResults() {}

    /** Slow, as it counts the predicted traffic. */
    static RunModel.Result of(Compiled program, RunRecord record, boolean traced, boolean timedOnly) {
        return new RunModel.Result(
                record,
                true,
                timedOnly ? Optional.empty() : program.predictedFor(record),
                traced && !timedOnly ? Optional.of(program.timelineOf(record)) : Optional.empty(),
                timedOnly);
    }

    /** Throws a failure as a {@link CompileError} at its place in the sources. */
    static RunRecord recordOf(RunReport report, List<Source> sources) {
        if (!report.succeeded()) {
            throw locate(report.message(), sources);
        }
        return RunRecord.parse(report.measurements());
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
}
