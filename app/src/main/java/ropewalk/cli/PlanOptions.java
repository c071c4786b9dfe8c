package ropewalk.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import ropewalk.compile.Compiled;
import ropewalk.compile.Settings;
import ropewalk.launch.Job;
import ropewalk.mapping.Grid;

/** The options that decide how a program is distributed. */
final class PlanOptions {
    @Option(
            names = "--np",
            paramLabel = "N",
            description = "The number of ranks (default: the grid's, the cluster's, or 4).")
    private @Nullable Integer ranks;

    @Option(names = "--grid", paramLabel = "2x3", description = "The ranks along each row of C.")
    private @Nullable String grid;

    @Mixin
    private ChoiceOptions choices = new ChoiceOptions();

    @Spec
    private CommandSpec own = CommandSpec.create();

    /** Each of these options as it was typed, and the plan that was read: all that makes the settings. */
    Stream<String> wording() {
        return Stream.concat(
                Stream.of(choices.planText()),
                own.options().stream()
                        .flatMap(option -> option.originalStringValues().stream()
                                .map(value -> option.longestName() + "=" + value)));
    }

    Optional<Path> planFile() {
        return choices.planFile();
    }

    /** A plan that is about to be written again is read first, so that what else it holds is kept. */
    void keepChoicesOf(Path file) {
        choices.keepChoicesOf(file);
    }

    Compiled compile(SourceFiles files) {
        return compile(files, Settings.DEFAULT.ranks());
    }

    Compiled compile(SourceFiles files, int usualRanks) {
        Optional<Grid> extents =
                Optional.ofNullable(grid).map(text -> ChoiceOptions.parsed("--grid", () -> Grid.parse(text)));
        long count = ranks != null ? ranks : extents.map(Grid::size).orElse((long) usualRanks);
        return choices.compile(files, checked(count), extents);
    }

    static int checked(long ranks) {
        if (ranks < 1 || ranks > Job.MAX_RANKS) {
            throw Failure.wrongCall("the number of ranks must be from 1 to " + Job.MAX_RANKS + ", not " + ranks);
        }
        return (int) ranks;
    }
}
