package ropewalk.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ropewalk.c.CText;
import ropewalk.choice.Choices;
import ropewalk.choice.RegionResolution;
import ropewalk.choice.Transformation;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;
import ropewalk.dependence.Dependences;
import ropewalk.execute.Arguments;
import ropewalk.flow.FlowFaults;
import ropewalk.ir.Variable;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Unit;
import ropewalk.regions.Regions;
import ropewalk.regions.Verdict;
import ropewalk.regions.Verdicts;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Scop;
import ropewalk.source.Diagnostic;
import ropewalk.source.Language;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.spread.Cost;
import ropewalk.spread.Distribution;
import ropewalk.spread.TrafficCount;
import ropewalk.trace.Timeline;
import ropewalk.types.Type;

/**
 * Files of C, Fortran or the loop language under one set of settings. Each stage is computed when it is first asked
 * for, on any thread, and throws {@link ropewalk.source.CompileError} if the program does not get that far.
 */
public final class ImperativeCompilation implements Compiled {
    private final List<Source> sources;
    private final Settings settings;
    private final Lazy<List<Reading>> written;
    private final Lazy<Rewriting> rewriting;
    private final Lazy<List<Regions>> analysed;
    private final Lazy<List<Verdict>> verdicts;
    private final Lazy<Kernel> kernel = new Lazy<>(this::findKernel);
    private final Lazy<RegionResolution> resolution = new Lazy<>(this::resolve);
    private final Lazy<List<RegionPlan>> regions = new Lazy<>(this::plan);

    public ImperativeCompilation(List<Source> sources, Settings settings) {
        this.sources = List.copyOf(sources);
        this.settings = settings;
        this.written = new Lazy<>(() -> Units.read(sources, settings.preprocessing()));
        this.rewriting = new Lazy<>(this::rewrite);
        this.analysed = new Lazy<>(this::analyse);
        this.verdicts = new Lazy<>(this::judge);
    }

    private ImperativeCompilation(ImperativeCompilation earlier, Settings settings) {
        this.sources = earlier.sources;
        this.settings = settings;
        boolean sameText = edits().equals(earlier.edits());
        this.written = earlier.written;
        this.rewriting = sameText ? earlier.rewriting : new Lazy<>(this::rewrite);
        this.analysed = sameText ? earlier.analysed : new Lazy<>(this::analyse);
        this.verdicts = sameText ? earlier.verdicts : new Lazy<>(this::judge);
    }

    @Override
    public ImperativeCompilation with(Settings other) {
        return other.preprocessing().equals(settings.preprocessing())
                ? new ImperativeCompilation(this, other)
                : new ImperativeCompilation(sources, other);
    }

    @Override
    public List<Source> sources() {
        return sources;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    public Language language() {
        return sources.get(0).language();
    }

    public List<Transformation> edits() {
        return settings.choices().regions().edits();
    }

    /** With one more transformation after those that can be done. Its {@link #rewriting} says if it is refused. */
    public ImperativeCompilation applying(Transformation edit) {
        return withEdits(Stream.concat(edits().stream().limit(rewriting().done()), Stream.of(edit))
                .toList());
    }

    public ImperativeCompilation withEdits(List<Transformation> edits) {
        Choices choices = settings.choices();
        return with(settings.withChoices(choices.withRegions(choices.regions().withEdits(edits))));
    }

    public Rewriting rewriting() {
        return rewriting.get();
    }

    /** One for each source, as it is written. */
    public List<Unit> written() {
        return written.get().stream().map(Reading::unit).toList();
    }

    /** One for each source. Once the first is transformed, its spans are in its new text. */
    public List<Unit> units() {
        return readings().stream().map(Reading::unit).toList();
    }

    /** Those of the {@link #units}. */
    public List<Reading> readings() {
        return Stream.concat(
                        Stream.of(rewriting().last()), written.get().stream().skip(1))
                .toList();
    }

    public List<Scop> scops() {
        return dependences().map(Dependences::scop).toList();
    }

    /** Throws {@link ropewalk.choice.UnfitChoice} for an option that cannot be met. */
    public List<RegionPlan> regions() {
        return regions.get();
    }

    public List<RegionPlan> regionsOf(Unit unit) {
        return regions().stream()
                .filter(region -> region.scop().unit().source().equals(unit.source()))
                .toList();
    }

    /** On every loop of every file, in the order of the source. */
    public List<Verdict> verdicts() {
        return verdicts.get();
    }

    /** The procedure that runs from FIBRE to FIBRE. */
    public Kernel kernel() {
        return kernel.get();
    }

    /** The regions that running the kernel can reach. */
    public List<RegionPlan> kernelRegions() {
        Predicate<Scop> reached = Units.isReachedFrom(kernel(), new Effects(kernel().unit()));
        return regions().stream().filter(region -> reached.test(region.scop())).toList();
    }

    /** Those of the kernel's regions that are spread over ranks, in the order by which a run's record numbers them. */
    public List<Distribution> distributions() {
        return kernelRegions().stream()
                .flatMap(region -> region.distributor().distribution().stream())
                .toList();
    }

    public boolean hasMain() {
        return units().stream().flatMap(unit -> unit.procedures().stream()).anyMatch(Procedure::main);
    }

    @Override
    public List<Diagnostic> check() {
        return Stream.concat(
                        written().stream().flatMap(unit -> unit.warnings().stream()), FlowFaults.of(written()).stream())
                .toList();
    }

    @Override
    public String entryName() {
        return kernel().procedure().name();
    }

    @Override
    public List<String> inputNames() {
        return kernel().inputNames();
    }

    @Override
    public Type.Signature signature() {
        return kernel().runnable().signature();
    }

    @Override
    public List<String> sizeNames() {
        return Stream.concat(
                        Arguments.integers(kernel(), Map.of(), 1).keySet().stream()
                                .map(Variable::name),
                        scops().stream().flatMap(scop -> scop.parameters().keySet().stream()))
                .distinct()
                .toList();
    }

    @Override
    public double modelSeconds(Map<String, Long> sizes) {
        return with(settings.withParameters(sizes)).kernelRegions().stream()
                .mapToDouble(region -> region.distributor()
                        .cost()
                        .filter(cost -> settings.ranks() > 1)
                        .map(Cost::seconds)
                        .orElseGet(region.distributor()::sequentialSeconds))
                .sum();
    }

    @Override
    public <T> T match(Function<Compilation, T> ofSisal, Function<ImperativeCompilation, T> ofImperative) {
        return ofImperative.apply(this);
    }

    @Override
    public List<String> wording() {
        return Stream.concat(
                        sources.stream().flatMap(source -> Stream.of(source.name(), source.text())),
                        written.get().stream()
                                .flatMap(file -> file.cText().stream())
                                .flatMap(CText::wording))
                .toList();
    }

    @Override
    public boolean regroups() {
        return kernelRegions().stream().anyMatch(region -> region.pins().regroup());
    }

    @Override
    public Optional<Traffic> predictedFor(RunRecord run) {
        return TrafficCount.predict(distributions(), run);
    }

    @Override
    public Timeline timelineOf(RunRecord run) {
        return Timeline.of(distributions(), run);
    }

    @Override
    public List<Diagnostic> notes() {
        List<Diagnostic> notes = new ArrayList<>(check());
        rewriting()
                .refused()
                .ifPresent(refused -> notes.add(new Diagnostic(
                        Diagnostic.Severity.WARNING,
                        Span.NONE,
                        "the plan's steps from "
                                + edits().get(rewriting().done()).text() + " on are left out: " + refused.reason())));
        notes.addAll(resolution.get().stale());
        analysed.get().forEach(file -> notes.addAll(file.notes()));
        dependences()
                .filter(Dependences::isRough)
                .forEach(rough -> notes.add(Diagnostic.note(
                        rough.scop().span(),
                        "some dependences of this region are too costly to find exactly, so more are assumed")));
        scops().forEach(scop -> notes.addAll(scop.notes()));
        for (RegionPlan region : regions()) {
            Strategy wanted = region.pins().strategy();
            if (wanted != null && wanted != Strategy.AUTO && region.scheduled().strategy() != wanted) {
                notes.add(new Diagnostic(
                        Diagnostic.Severity.WARNING,
                        region.scop().span(),
                        String.join(" ", region.scheduler().why())));
            }
        }
        return notes;
    }

    private Rewriting rewrite() {
        return Rewriting.of(written.get().get(0), edits(), settings.preprocessing());
    }

    private List<Regions> analyse() {
        return Units.regions(units());
    }

    private Stream<Dependences> dependences() {
        return analysed.get().stream().flatMap(file -> file.found().stream());
    }

    private List<Verdict> judge() {
        return units().stream()
                .flatMap(unit -> Verdicts.of(
                        unit,
                        dependences()
                                .filter(region -> region.scop().unit().source().equals(unit.source()))
                                .toList())
                        .stream())
                .toList();
    }

    private Kernel findKernel() {
        return Units.kernel(units(), scops(), settings.entry());
    }

    private RegionResolution resolve() {
        return RegionResolution.of(settings.choices(), scops());
    }

    private List<RegionPlan> plan() {
        return dependences()
                .map(region -> new RegionPlan(region, resolution.get().of(region.scop()), settings))
                .toList();
    }
}
