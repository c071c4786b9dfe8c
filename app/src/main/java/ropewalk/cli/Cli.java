package ropewalk.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;
import ropewalk.choice.UnfitChoice;
import ropewalk.cluster.Clusters;
import ropewalk.export.UnfitExport;
import ropewalk.launch.Launcher;
import ropewalk.runtime.DeepStack;
import ropewalk.runtime.Fault;
import ropewalk.runtime.FileFault;
import ropewalk.runtime.Outcome;
import ropewalk.sets.BudgetExceeded;
import ropewalk.source.CompileError;

/** Carries out one call, and turns whatever goes wrong into a message and an exit status. */
public final class Cli {
    private final Terminal terminal;
    private final Launcher launcher;
    private final Clusters clusters;
    private final Consumer<@Nullable Path> workbench;

    /** The workbench is given the file to open, if there is one, and returns when its window closes. */
    public Cli(Terminal terminal, Launcher launcher, Clusters clusters, Consumer<@Nullable Path> workbench) {
        this.terminal = terminal;
        this.launcher = launcher;
        this.clusters = clusters;
        this.workbench = workbench;
    }

    /** Returns the exit status. */
    public int run(List<String> arguments) {
        try {
            DeepStack.call(() -> execute(arguments));
            return 0;
        } catch (ParameterException e) {
            return wrongCall(e);
        } catch (ExecutionException e) {
            return report(e.getCause() == null ? e : e.getCause());
        } catch (RuntimeException | Error e) {
            return report(e);
        }
    }

    private int execute(List<String> arguments) {
        StringWriter help = new StringWriter();
        CommandLine line = new CommandLine(new OpenCommand(workbench));
        commandsFor(arguments).forEach(line::addSubcommand);
        line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setOut(new PrintWriter(help));
        // Set here, since the commands would inherit it from an annotation.
        line.getCommandSpec()
                .usageMessage()
                .customSynopsis("ropewalk [FILE]", "       ropewalk COMMAND [OPTIONS] FILE...");
        ParseResult parsed = line.parseArgs(arguments.toArray(String[]::new));
        if (parsed.hasSubcommand() && !parsed.matchedPositionals().isEmpty()) {
            throw new ParameterException(line, "the command goes first, before its files");
        }
        int status = line.getExecutionStrategy().execute(parsed);
        if (help.getBuffer().length() > 0) {
            terminal.result(help.toString());
        }
        return status;
    }

    /** Reading a command's options is slow, so a call that names a command gets no other. */
    private List<Runnable> commandsFor(List<String> arguments) {
        Places places = new Places(terminal, launcher, clusters);
        List<Runnable> commands = List.of(
                new CheckCommand(terminal),
                new If1Command(terminal),
                new AnalyzeCommand(terminal),
                new RunCommand(places),
                new VerifyCommand(places),
                new ScaleCommand(places),
                new TuneCommand(terminal, launcher),
                new RenderCommand(terminal),
                new GradeCommand(terminal, launcher),
                new ExportCommand(terminal, clusters),
                new JobsCommand(terminal, clusters),
                new DoctorCommand(terminal, clusters),
                new CompletionCommand(terminal));
        for (Runnable command : commands) {
            String name = command.getClass().getAnnotation(Command.class).name();
            if (arguments.indexOf(name) == 0 && !(command instanceof CompletionCommand)) {
                return List.of(command);
            }
        }
        return commands;
    }

    private int wrongCall(ParameterException e) {
        terminal.err().println("error: " + e.getMessage());
        if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            terminal.err().println("Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?");
        }
        terminal.err().println("Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return Failure.WRONG_CALL;
    }

    private int report(Throwable cause) {
        if (cause instanceof UnfitChoice || cause instanceof UnfitExport) {
            return report(Failure.wrongCall(String.valueOf(cause.getMessage())));
        }
        if (cause instanceof BudgetExceeded) {
            return report(Failure.fault("the analysis gave up, as the loop bounds or subscripts are too intricate ("
                    + cause.getMessage() + "). Try a simpler --decompose or --mapping."));
        }
        boolean worded = cause instanceof Failure
                || cause instanceof CompileError
                || cause instanceof Fault
                || cause instanceof FileFault;
        terminal.err()
                .println(worded ? cause.getMessage() : Outcome.aborted(cause).message());
        return cause instanceof Failure failure ? failure.status() : Failure.FAULT;
    }
}
