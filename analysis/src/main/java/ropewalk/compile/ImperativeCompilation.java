package ropewalk.compile;

/**
 * Files of C, Fortran or the loop language under one set of settings. Each stage is computed when it is first asked
 * for, on any thread, and throws {@link ropewalk.source.CompileError} if the program does not get that far.
 */
public final class ImperativeCompilation implements Compiled {
    private record Analysed(Scop scop, Lazy<Dependences> dependences) {}

    private final List<Source> sources;
    private final Settings settings;
    private final Lazy<List<Unit>> units;
    private final Lazy<List<Analysed>> analysed;
    private final Lazy<Kernel> kernel = new Lazy<>(this::findKernel);
    private final Lazy<RegionResolution> resolution = new Lazy<>(this::resolve);
    private final Lazy<List<RegionPlan>> regions = new Lazy<>(this::plan);

    public ImperativeCompilation(List<Source> sources, Settings settings) {
        this.sources = List.copyOf(sources);
        this.settings = settings;
        this.units = new Lazy<>(() -> Units.read(sources, settings.preprocessing()));
        this.analysed = new Lazy<>(this::analyse);
    }

    private ImperativeCompilation(ImperativeCompilation earlier, Settings settings) {
        this.sources = earlier.sources;
        this.settings = settings;
        this.units = earlier.units;
        this.analysed = earlier.analysed;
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

    /** One for each source. */
    public List<Unit> units() {
        return units.get();
    }

    public List<Scop> scops() {
        return analysed.get().stream().map(Analysed::scop).toList();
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

    /** The procedure that runs from FIBRE to FIBRE. */
    public Kernel kernel() {
        return kernel.get();
    }

    /** The regions that running the kernel can reach. */
    public List<RegionPlan> kernelRegions() {
        List<String> reached = new Effects(kernel().unit())
                .reachedFrom(kernel().procedure()).stream().map(Procedure::name).toList();
        return regionsOf(kernel().unit()).stream()
                .filter(region -> reached.contains(region.scop().procedure().name()))
                .toList();
    }

    public boolean hasMain() {
        return units().stream().flatMap(unit -> unit.procedures().stream()).anyMatch(Procedure::main);
    }

    @Override
    public List<Diagnostic> check() {
        return Stream.concat(units().stream().flatMap(unit -> unit.warnings().stream()), FlowFaults.of(units()).stream()).toList();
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
                        Arguments.integers(kernel(), Map.of(), 1).keySet().stream().map(Variable::name),
                        scops().stream().flatMap(scop -> scop.parameters().keySet().stream()))
                .distinct()
                .toList();
    }

    @Override
    public double modelSeconds(Map<String, Long> sizes) {
        return with(settings.withParameters(sizes)).kernelRegions().stream()
                .mapToDouble(region -> region.scheduler().secondsOf(region.scheduled()))
                .sum();
    }

    @Override
    public List<Diagnostic> notes() {
        List<Diagnostic> notes = new ArrayList<>(check());
        notes.addAll(resolution.get().stale());
        units().forEach(unit -> notes.addAll(Scops.notes(unit)));
        scops().forEach(scop -> notes.addAll(scop.notes()));
        for (RegionPlan region : regions()) {
            Strategy wanted = region.pins().strategy();
            if (wanted != null && wanted != Strategy.AUTO && region.scheduled().strategy() != wanted) {
                notes.add(new Diagnostic(
                        Diagnostic.Severity.WARNING, region.scop().span(), String.join(" ", region.scheduler().why())));
            }
        }
        return notes;
    }

    private List<Analysed> analyse() {
        return Units.regions(units()).stream()
                .map(scop -> new Analysed(scop, new Lazy<>(() -> Dependences.of(scop))))
                .toList();
    }

    private Kernel findKernel() {
        return Units.kernel(units(), scops(), settings.entry());
    }

    private RegionResolution resolve() {
        return RegionResolution.of(settings.choices(), scops());
    }

    private List<RegionPlan> plan() {
        return analysed.get().stream()
                .map(region -> new RegionPlan(
                        region.scop(), region.dependences(), resolution.get().of(region.scop()), settings))
                .toList();
    }
}
