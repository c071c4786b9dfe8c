package ropewalk.scale;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import ropewalk.choice.UnfitChoice;
import ropewalk.compile.Compiled;
import ropewalk.cost.RunRecord;
import ropewalk.export.UnfitExport;
import ropewalk.launch.Job;
import ropewalk.launch.RunReport;
import ropewalk.runtime.DeepStack;
import ropewalk.runtime.Fault;
import ropewalk.runtime.FileFault;
import ropewalk.runtime.Outcome;
import ropewalk.sets.BudgetExceeded;
import ropewalk.source.CompileError;

/** Plans and runs one program for each of several numbers of ranks, one run at a time, in the background. */
public final class ScalingRun {
    /** What to measure. The numbers of ranks are taken in rising order, and each is run {@code repeats} times. */
    public record Request(Compiled compilation, Input input, Collection<Integer> ranks, int repeats) {
        /** Throws {@link IllegalArgumentException}, with a message for the user. */
        public Request {
            ranks = ranks.stream().distinct().sorted().toList();
            if (ranks.isEmpty() || ranks.stream().anyMatch(count -> count < 1 || count > Job.MAX_RANKS)) {
                throw new IllegalArgumentException("each number of ranks must be from 1 to " + Job.MAX_RANKS);
            } else if (repeats < 1) {
                throw new IllegalArgumentException("the number of repeats must be at least 1, not " + repeats);
            }
        }
    }

    /** A run on so many ranks is about to start, with {@code done} of the {@code total} runs behind it. */
    public record Progress(int done, int total, int ranks, Scaling soFar) {}

    private static final String STOPPED = "error: the run was stopped";

    private final Request request;
    private final Runner runner;
    private final Consumer<Progress> progress;
    private final List<Scaling.Point> points = new ArrayList<>();
    private final CompletableFuture<Scaling> result = new CompletableFuture<>();
    private final Thread thread = new Thread(this::work, "scaling");
    private volatile boolean stopped;

    private ScalingRun(Request request, Runner runner, Consumer<Progress> progress) {
        this.request = request;
        this.runner = runner;
        this.progress = progress;
    }

    /** Returns at once. Progress is told on a background thread. */
    public static ScalingRun start(Request request, Runner runner, Consumer<Progress> progress) {
        ScalingRun run = new ScalingRun(request, runner, progress);
        run.thread.setDaemon(true);
        run.thread.start();
        return run;
    }

    /** Completes, on a background thread and never exceptionally, once no run is left going. */
    public CompletableFuture<Scaling> result() {
        return result;
    }

    /** Stops the current run and starts no other, without waiting. */
    public void stop() {
        stopped = true;
        thread.interrupt();
    }

    private void work() {
        String failure;
        try {
            failure = measure();
        } catch (CompileError | Fault | FileFault e) {
            failure = String.valueOf(e.getMessage());
        } catch (UnfitChoice | UnfitExport | BudgetExceeded e) {
            failure = "error: " + e.getMessage();
        } catch (RuntimeException | Error e) {
            failure = Outcome.aborted(e).message();
        }
        result.complete(new Scaling(List.copyOf(points), stopped && !failure.isEmpty() ? STOPPED : failure));
    }

    /** Returns the failure, if there is one. */
    private String measure() {
        Compiled program = request.compilation();
        Map<String, Long> sizes = request.input().sizes(program);
        int total = request.ranks().size() * request.repeats();
        int done = 0;
        for (int ranks : request.ranks()) {
            Compiled planned = program.with(program.settings().withRanks(ranks));
            // The plan is the one that a plain run would follow, but its cost is taken at this input's sizes.
            double model = DeepStack.call(() -> planned.modelSeconds(sizes));
            double best = Double.POSITIVE_INFINITY;
            for (int repeat = 0; repeat < request.repeats(); repeat++) {
                progress.accept(new Progress(done++, total, ranks, new Scaling(List.copyOf(points), "")));
                if (stopped) {
                    return STOPPED;
                }
                RunReport report = runner.run(planned, request.input());
                if (!report.succeeded()) {
                    return report.message();
                }
                best = Math.min(best, RunRecord.parse(report.measurements()).seconds());
            }
            points.add(new Scaling.Point(ranks, best, model));
        }
        return "";
    }
}
