package ropewalk.compile;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.choice.Resolution;
import ropewalk.cost.Prediction;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;
import ropewalk.cost.Unevenness;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Linker;
import ropewalk.lower.Lowering;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Nest;
import ropewalk.nest.NestIds;
import ropewalk.nest.Outline;
import ropewalk.nest.Sizes;
import ropewalk.optimise.Optimiser;
import ropewalk.plan.Plan;
import ropewalk.planner.Notes;
import ropewalk.planner.Planner;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.trace.Timeline;
import ropewalk.types.Type;

/**
 * One SISAL or IF1 program under one set of settings. Each stage is computed when it is first asked for, on any thread, and throws
 * {@link ropewalk.source.CompileError} if the program does not get that far.
 */
public final class Compilation implements Compiled {
    private final List<Source> sources;
    private final Settings settings;
    private final Lazy<List<If1Module>> files;
    private final Lazy<If1Module> module;
    private final Lazy<If1Module> optimised;
    private final Lazy<Outline> outline;
    private final Lazy<Resolution> resolution;
    private final Lazy<Planner> planner;
    private final Lazy<Plan> plan;

    public Compilation(List<Source> sources, Settings settings) {
        this.sources = List.copyOf(sources);
        this.settings = settings;
        this.files = new Lazy<>(() -> Modules.read(sources));
        this.module = new Lazy<>(() -> Linker.link(files()));
        this.optimised = new Lazy<>(this::optimise);
        this.outline = new Lazy<>(this::findNests);
        this.resolution = new Lazy<>(this::resolve);
        this.planner = new Lazy<>(this::newPlanner);
        this.plan = new Lazy<>(() -> planner().plan());
    }

    private Compilation(Compilation earlier, Settings settings) {
        boolean sameProgram = Objects.equals(settings.entry(), earlier.settings.entry())
                && settings.plain() == earlier.settings.plain();
        this.sources = earlier.sources;
        this.settings = settings;
        this.files = earlier.files;
        this.module = earlier.module;
        this.optimised = sameProgram ? earlier.optimised : new Lazy<>(this::optimise);
        this.outline = sameProgram ? earlier.outline : new Lazy<>(this::findNests);
        this.resolution = new Lazy<>(this::resolve);
        this.planner = new Lazy<>(this::newPlanner);
        this.plan = new Lazy<>(() -> planner().plan());
    }

    @Override
    public Compilation with(Settings other) {
        return new Compilation(this, other);
    }

    @Override
    public List<Source> sources() {
        return sources;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    /** Each file checked by itself, before linking. */
    public List<If1Module> files() {
        return files.get();
    }

    /** The linked program as written, which is what the interpreter runs. */
    public If1Module module() {
        return module.get();
    }

    public If1Function entry() {
        return Modules.entry(module(), settings.entry());
    }

    @Override
    public List<Diagnostic> check() {
        module();
        return List.of();
    }

    @Override
    public String entryName() {
        return entry().name();
    }

    @Override
    public List<String> inputNames() {
        return entry().parameterNames();
    }

    @Override
    public Type.Signature signature() {
        return entry().signature();
    }

    @Override
    public List<String> sizeNames() {
        return List.copyOf(sizes(Map.of(), 1).integerInputs().keySet());
    }

    @Override
    public double modelSeconds(Map<String, Long> sizes) {
        return with(settings.withParameters(sizes)).planner().secondsOf(plan());
    }

    public If1Module optimised() {
        return optimised.get();
    }

    public Outline outline() {
        return outline.get();
    }

    public List<Nest> nests() {
        return outline().nests();
    }

    /** The user's choices as they fit; throws {@link ropewalk.choice.UnfitChoice} for an option that cannot be met. */
    public Resolution resolution() {
        return resolution.get();
    }

    /** For the costs of the plan, and of the plans that other leaves of a solution tree lead to. */
    public Planner planner() {
        return planner.get();
    }

    public Plan plan() {
        return plan.get();
    }

    @Override
    public <T> T match(Function<Compilation, T> ofSisal, Function<ImperativeCompilation, T> ofImperative) {
        return ofSisal.apply(this);
    }

    @Override
    public List<String> wording() {
        return sources.stream()
                .flatMap(source -> Stream.of(source.name(), source.text()))
                .toList();
    }

    @Override
    public boolean regroups() {
        return plan().regroups();
    }

    @Override
    public Optional<Traffic> predictedFor(RunRecord run) {
        return Prediction.of(plan(), run);
    }

    @Override
    public Timeline timelineOf(RunRecord run) {
        return Timeline.of(plan(), run);
    }

    @Override
    public List<Diagnostic> notes() {
        return Notes.on(plan(), resolution());
    }

    /** Sizes for pictures or for generated input: those given, and the fallback for every other integer input. */
    public Sizes sizes(Map<String, Long> given, long fallback) {
        return new Sizes(outline(), given, fallback);
    }

    /** The same for a target that has only blocks: no nest is dealt out cyclically unless the user has asked for that. */
    public Compilation inBlocks() {
        if (nests().stream().allMatch(nest -> Unevenness.of(outline(), nest).isEmpty())) {
            return this;
        }
        Choices pinned = settings.choices();
        for (Nest nest : nests()) {
            Pins pins = resolution().of(nest);
            if (pins.mapping() == null) {
                pinned = pinned.with(nest, nests(), pins.withMapping(Mapping.BLOCK));
            }
        }
        return with(settings.withChoices(pinned));
    }

    private If1Module optimise() {
        return Optimiser.optimise(module(), entry().name(), !settings.plain());
    }

    private Outline findNests() {
        return Outline.of(Lowering.lower(optimised(), entry().name()), NestIds.of(module()), settings.plain());
    }

    private Resolution resolve() {
        if (optimised().isSpmd()) {
            return Resolution.sequential(settings.choices(), nests());
        }
        return Resolution.of(settings.choices(), nests(), settings.ranks());
    }

    private Planner newPlanner() {
        return new Planner(
                outline(),
                resolution(),
                new Machine(settings.ranks(), settings.choices().weights()),
                settings.parameters(),
                settings.costModel());
    }
}
