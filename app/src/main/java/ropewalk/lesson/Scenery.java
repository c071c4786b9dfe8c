package ropewalk.lesson;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.choice.Choices;
import ropewalk.choice.Fit;
import ropewalk.choice.Pins;
import ropewalk.choice.RegionPins;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.compile.Settings;
import ropewalk.instances.Grouping;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Nest;
import ropewalk.source.CompileError;

/** Changes a scene as the entries of a view say. What they do not mention stays. */
final class Scenery {
    private static final int MOST_RANKS = 64;
    private static final int LARGEST_SIZE = 1_000_000;
    private static final int FIRST_SIZE = 8;
    private static final String LAYOUT = "D of ";

    private final Scene before;
    private View.Stage stage;
    private String nestId;
    private int reference;
    private int ranks;
    private int size;
    private Choices choices;
    private View.Look look;

    private Scenery(Scene before) {
        View view = before.view();
        this.before = before;
        stage = view.stage();
        nestId = view.nest();
        reference = view.reference();
        ranks = view.ranks();
        size = view.size();
        choices = view.choices();
        look = view.look();
    }

    static boolean namesProgram(Entry entry) {
        return entry.key().equals("sample") || entry.key().equals("program");
    }

    /** The first scene of the program that an entry names. A {@code program} is looked for in {@code folder}. */
    static Scene opening(Entry entry, Path folder) {
        Program program = Entry.blaming(
                entry.line(),
                () -> entry.key().equals("sample")
                        ? Program.sample(entry.value())
                        : Program.read(folder.resolve(entry.value())));
        Compiled compilation = program.compilation();
        try {
            String first = Scene.nestsOf(compilation).findFirst().orElse("");
            return Scene.of(
                    new View(
                            program,
                            View.Stage.SOURCE,
                            first,
                            0,
                            Settings.DEFAULT.ranks(),
                            FIRST_SIZE,
                            Choices.NONE,
                            View.Look.USUAL),
                    compilation);
        } catch (CompileError e) {
            throw entry.mistake("the program does not compile: "
                    + e.diagnostics().get(0).render().lines().findFirst().orElseThrow());
        }
    }

    static Scene changed(Scene scene, List<Entry> entries) {
        Scenery scenery = new Scenery(scene);
        entries.forEach(entry -> Entry.blaming(entry.line(), () -> scenery.apply(entry)));
        // Choices are held against each other only at the end, so that their order does not matter.
        return entries.isEmpty()
                ? scene
                : Entry.blaming(entries.get(entries.size() - 1).line(), scenery::finish);
    }

    private Scenery apply(Entry entry) {
        if (before.isImperative() && !Set.of("stage", "ranks", "size").contains(entry.key())) {
            return applyToRegion(entry);
        }
        switch (entry.key()) {
            case "stage" ->
                stage = named(
                        entry.value(),
                        Stream.of(View.Stage.values())
                                .filter(one -> one.suits(before.isImperative()))
                                .toList(),
                        "stages");
            case "nest" -> {
                nestId = Scene.nestNamed(entry.value(), nests()).id();
                reference = 0;
            }
            case "reference" -> reference = nest().references().indexOf(Scene.referenceNamed(entry.value(), nest()));
            case "ranks" -> ranks = entry.whole(MOST_RANKS);
            case "size" -> size = entry.whole(LARGEST_SIZE);
            default -> choices = choices.with(nest(), nests(), pinned(entry, choices.pinsOf(nest(), nests())));
        }
        return this;
    }

    private Scenery applyToRegion(Entry entry) {
        switch (entry.key()) {
            case "nest" -> {
                nestId = entry.value();
                nestId = scene().region().scop().id();
            }
            case "colour" ->
                look = new View.Look(
                        Optional.ofNullable(chosen(entry, name -> named(name, List.of(Grouping.values()), "colours"))),
                        look.moved());
            case "moved" ->
                look = new View.Look(
                        look.colour(),
                        named(entry.value(), List.of("yes", "no"), "words").equals("yes"));
            case "schedule" -> pinRegion(pins -> pins.withStrategy(chosen(entry, RegionPins::parseStrategy)));
            case "tile" ->
                pinRegion(pins ->
                        pins.withTile(Objects.requireNonNullElse(chosen(entry, RegionPins::parseTile), List.of())));
            default ->
                throw entry.mistake(
                        "'" + entry.key()
                                + "' is not a setting for this language: use stage, nest, ranks, size, schedule, tile, colour or moved");
        }
        return this;
    }

    private void pinRegion(UnaryOperator<RegionPins> change) {
        RegionPlan region = scene().region();
        choices = choices.withRegions(choices.regions()
                .with(region.scop(), ((ImperativeCompilation) before.program()).scops(), change.apply(region.pins())));
    }

    private Pins pinned(Entry entry, Pins pins) {
        if (entry.key().startsWith(LAYOUT)) {
            String array = entry.key().substring(LAYOUT.length()).strip();
            return pins.withArray(array, pins.array(array).withMatrix(chosen(entry, Matrix::parse)));
        }
        return switch (entry.key()) {
            case "C" -> pins.withMatrix(fitting(chosen(entry, Matrix::parse)));
            case "mapping" -> pins.withMapping(chosen(entry, Mapping::parse));
            case "grid" -> pins.withGrid(chosen(entry, Grid::parse));
            default ->
                throw entry.mistake(
                        "'" + entry.key() + "' is not a setting: use stage, nest, reference, ranks, size, C,"
                                + " mapping, grid or D of ARRAY, and name a sample or program only on a view's first line");
        };
    }

    private @Nullable Matrix fitting(@Nullable Matrix c) {
        requireFit(nest(), Pins.NONE.withMatrix(c));
        return c;
    }

    private void requireFit(Nest nest, Pins pins) {
        Optional<String> misfit = Fit.of(nest, pins, ranks).misfits().stream().findFirst();
        if (misfit.isPresent()) {
            throw new IllegalArgumentException("the choices do not fit " + nest.id() + ": " + misfit.get());
        }
    }

    private Scene finish() {
        if (!before.isImperative()) {
            nests().forEach(nest -> requireFit(nest, choices.pinsOf(nest, nests())));
        }
        return scene();
    }

    private Scene scene() {
        return Scene.of(
                new View(before.view().program(), stage, nestId, reference, ranks, size, choices, look),
                before.program());
    }

    private List<Nest> nests() {
        return before.compilation().nests();
    }

    private Nest nest() {
        return Scene.nestNamed(nestId, nests());
    }

    private static <T> @Nullable T chosen(Entry entry, Function<String, T> parser) {
        return entry.value().equals("auto") ? null : parser.apply(entry.value());
    }

    private static <T> T named(String name, List<T> options, String kind) {
        Function<T, String> spelling =
                option -> option.toString().toLowerCase(Locale.ROOT).replace('_', ' ');
        return options.stream()
                .filter(option -> spelling.apply(option).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + name + "' is not one of the " + kind + " "
                        + options.stream().map(spelling).collect(Collectors.joining(", "))));
    }
}
