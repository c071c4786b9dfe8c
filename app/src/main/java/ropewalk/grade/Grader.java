package ropewalk.grade;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import ropewalk.choice.Choices;
import ropewalk.choice.PlanFile;
import ropewalk.choice.UnfitChoice;
import ropewalk.compile.Compilation;
import ropewalk.cost.NestCost;
import ropewalk.cost.RunRecord;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Job;
import ropewalk.launch.Launcher;
import ropewalk.launch.Run;
import ropewalk.launch.RunReport;
import ropewalk.nest.Nest;
import ropewalk.plan.Plan;
import ropewalk.runtime.Outcome;
import ropewalk.sets.BudgetExceeded;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.verify.InputGenerator;

/**
 * Grades plans by running them. Traffic is measured over the whole run, so none of it can hide between nests
 * or behind a trip count. Whatever is wrong with a plan comes back as its grade.
 */
public final class Grader {
    public static final Duration USUAL_PATIENCE = Duration.ofMinutes(2);

    private static final int LARGEST_PLAN_BYTES = 1 << 20;

    private final Assignment assignment;
    private final Launcher launcher;
    private final Duration patience;
    private final String input;
    /** A class hands in few different answers, and each is run once. */
    private final Map<Choices, Grade> graded = new ConcurrentHashMap<>();

    public Grader(Assignment assignment, Launcher launcher) {
        this(assignment, launcher, USUAL_PATIENCE);
    }

    /** Throws {@link CompileError} if the assignment's sizes are too large to make input for. */
    public Grader(Assignment assignment, Launcher launcher, Duration patience) {
        this.assignment = assignment;
        this.launcher = launcher;
        this.patience = patience;
        Compilation program = assignment.compilation();
        this.input = InputGenerator.generate(program, program.settings().parameters(), 1);
    }

    public Grade grade(Path file) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                return Grade.refused(
                        Files.isDirectory(file) ? "no plan was found in this folder" : "this is not a file");
            } else if (Files.size(file) > LARGEST_PLAN_BYTES) {
                return Grade.refused("the file is too large to be a plan");
            }
            String text = Files.readString(file);
            return text.replace('\uFEFF', ' ').isBlank()
                    ? Grade.refused("the file is empty")
                    : graded.computeIfAbsent(PlanFile.read(new Source("not a plan", text)), this::grade);
        } catch (IOException e) {
            return Grade.refused(AssignmentFile.whyUnreadable(file, e));
        } catch (CompileError e) {
            return Grade.refused(cause(e));
        }
    }

    /** Blocks while the plan runs. An interrupt stops the run and throws {@link CancellationException}. */
    public Grade grade(Choices choices) {
        try {
            List<String> faults = faults(choices);
            if (!faults.isEmpty()) {
                return new Grade(null, faults);
            }
            Compilation answer = assignment.withoutSolver(choices);
            List<String> unused = warnings(answer.notes());
            return unused.isEmpty() ? run(answer) : new Grade(null, unused);
        } catch (CancellationException e) {
            throw e;
        } catch (CompileError e) {
            return Grade.refused(cause(e));
        } catch (UnfitChoice e) {
            return Grade.refused(String.valueOf(e.getMessage()));
        } catch (BudgetExceeded | ArithmeticException e) {
            return Grade.refused("the plan's numbers are too large or too intricate to work with: " + e.getMessage());
        } catch (RuntimeException | StackOverflowError e) {
            return Grade.refused(Outcome.aborted(e).message());
        }
    }

    /** What makes a plan no answer, whatever it costs. */
    private List<String> faults(Choices choices) {
        List<String> faults =
                new ArrayList<>(warnings(assignment.under(choices).resolution().stale()));
        if (choices.weights().stream().anyMatch(weight -> weight != 1)) {
            faults.add("the plan gives the ranks weights, and the assignment's ranks are all alike");
        }
        assignment
                .unanswered(choices)
                .forEach(id -> faults.add(id + " is not answered: the plan leaves its C to the solver"));
        return faults;
    }

    private static List<String> warnings(List<Diagnostic> notes) {
        return notes.stream()
                .filter(note -> note.severity() == Diagnostic.Severity.WARNING)
                .map(Diagnostic::message)
                .toList();
    }

    private static String cause(CompileError error) {
        Diagnostic first = error.diagnostics().get(0);
        return first.span().equals(Span.NONE)
                ? first.message()
                : "line " + first.span().line() + ": " + first.message();
    }

    private Grade run(Compilation answer) {
        Run run = launcher.prepare(Job.of(answer, EngineKind.EMBEDDED)).start(input, results -> {});
        try {
            RunReport report = run.report().get(patience.toMillis(), TimeUnit.MILLISECONDS);
            return report.succeeded()
                    ? judge(answer, RunRecord.parse(report.measurements()))
                    : Grade.refused("the run failed: "
                            + report.message().lines().findFirst().orElse(""));
        } catch (TimeoutException e) {
            return Grade.refused("the run was stopped after " + patience.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        } finally {
            run.stop();
        }
    }

    private Grade judge(Compilation answer, RunRecord record) {
        Plan plan = answer.plan();
        Map<Nest, NestCost> costs = new LinkedHashMap<>();
        answer.nests().forEach(nest -> costs.put(nest, answer.planner().exactCostOf(plan, nest)));
        Map.Entry<Nest, NestCost> worst = costs.entrySet().stream()
                .filter(cost -> plan.decompositionOf(cost.getKey()).isPresent()
                        || assignment.asked().contains(cost.getKey()))
                .max(Comparator.comparingDouble(cost -> cost.getValue().imbalance()))
                .orElseThrow();
        long memory =
                costs.values().stream().mapToLong(NestCost::memoryBytes).max().orElseThrow();
        Figures figures = new Figures(
                record.measured().bytes(),
                record.measured().messages(),
                worst.getValue().imbalance(),
                memory);
        Stream<String> sequential = assignment.asked().stream()
                .filter(nest -> plan.decompositionOf(nest).isEmpty())
                .map(nest -> nest.id() + " is kept sequential, and has to be distributed");
        Stream<String> overruns = assignment.budget().lines(figures).stream()
                .filter(line -> !line.met())
                .map(line -> line.name()
                        + (line.name().equals("imbalance")
                                ? " of " + worst.getKey().id()
                                : "") + " is " + line.value()
                        + ", over the budget of " + line.limit());
        return new Grade(figures, Stream.concat(sequential, overruns).toList());
    }
}
