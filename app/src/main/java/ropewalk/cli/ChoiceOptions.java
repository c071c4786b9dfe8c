package ropewalk.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.choice.Choices;
import ropewalk.choice.PlanFile;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.Settings;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.schedule.Strategy;
import ropewalk.source.Source;

/** The options that decide how a program is distributed, on whatever number of ranks. */
final class ChoiceOptions {
    @Option(
            names = "--decompose",
            paramLabel = "'[NEST=]1 0; 0 1'",
            description =
                    "The matrix C, its rows split by ';'. Without NEST, for every nest of that depth. Repeatable.")
    private List<String> decompositions = new ArrayList<>();

    @Option(names = "--mapping", paramLabel = "KIND", description = "block, cyclic or block-cyclic:B.")
    private @Nullable String mapping;

    @Option(
            names = "--plan",
            paramLabel = "FILE",
            description = "Choices saved by the workbench. Options win over them.")
    private @Nullable Path plan;

    @Option(
            names = "--param",
            paramLabel = "NAME=N",
            description =
                    "An integer input's value, for costs (default 1000) and for --generate (default 8). Repeatable.")
    private List<String> parameters = new ArrayList<>();

    @Mixin
    private ProgramOptions program = new ProgramOptions();

    @Mixin
    private RegionOptions regions = new RegionOptions();

    @Mixin
    private EditOptions edits = new EditOptions();

    private String planText = "";

    /** As it was when the program was compiled. */
    String planText() {
        return planText;
    }

    Optional<Path> planFile() {
        return Optional.ofNullable(plan);
    }

    void keepChoicesOf(Path file) {
        if (plan == null && Files.exists(file)) {
            plan = file;
        } else if (plan != null
                && Files.exists(file)
                && !file.toAbsolutePath()
                        .normalize()
                        .equals(plan.toAbsolutePath().normalize())) {
            throw Failure.wrongCall(file + " exists, and is not the plan that --plan names");
        }
    }

    Compiled compile(SourceFiles files, int ranks, Optional<Grid> extents) {
        Settings settings =
                program.settings().withRanks(ranks).withParameters(parameters()).withChoices(choices(extents));
        Compiled compilation = edits.applyTo(files.compile(settings));
        if (compilation instanceof Compilation && regions.pins().wishes(false).strategy() != Strategy.AUTO) {
            throw Failure.wrongCall(
                    "--schedule and --tile are for loops with dependences, and SISAL's foralls have none");
        }
        checkParameterNames(compilation);
        return compilation;
    }

    private Choices choices(Optional<Grid> extents) {
        Optional<Source> saved = planFile().map(UserFiles::source);
        planText = saved.map(Source::text).orElse("");
        Choices choices = saved.map(PlanFile::read).orElse(Choices.NONE);
        choices = choices.withRegions(choices.regions().withOption(regions.pins()));
        for (String matrix : decompositions) {
            Choices before = choices;
            choices = parsed("--decompose", () -> before.decomposing(matrix));
        }
        String kind = mapping;
        if (kind != null) {
            choices = choices.mapping(parsed("--mapping", () -> Mapping.parse(kind)));
        }
        return extents.map(choices::onGrid).orElse(choices);
    }

    private Map<String, Long> parameters() {
        Map<String, Long> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String parameter : parameters) {
            String[] sides = parameter.split("=", 2);
            try {
                values.put(sides[0].strip(), (long) Integer.parseInt(sides.length == 2 ? sides[1].strip() : ""));
            } catch (NumberFormatException e) {
                throw Failure.wrongCall("--param: '" + parameter + "' is not a name and a 32-bit integer, as in n=100");
            }
        }
        return values;
    }

    /** A mistyped name would otherwise leave the default in force, unnoticed. */
    private static void checkParameterNames(Compiled compilation) {
        for (String name : compilation.settings().parameters().keySet()) {
            List<String> inputs = compilation.sizeNames();
            List<String> known = inputs.isEmpty() ? List.of("n") : inputs;
            if (known.stream().noneMatch(name::equalsIgnoreCase)) {
                throw Failure.wrongCall("--param: " + compilation.entryName() + " has no integer input " + name
                        + (inputs.isEmpty()
                                ? "; n sets the size of its arrays"
                                : "; it has " + String.join(", ", inputs)));
            }
        }
    }

    static <T> T parsed(String option, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (IllegalArgumentException e) {
            throw Failure.wrongCall(option + ": " + e.getMessage());
        }
    }
}
