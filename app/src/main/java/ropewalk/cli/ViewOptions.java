package ropewalk.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.flow.CallGraph;
import ropewalk.flow.FlowGraph;
import ropewalk.flow.SsaListing;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.instances.RegionPicture;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.nest.Sizes;
import ropewalk.picture.ArrayPicture;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Unit;
import ropewalk.regions.Footprint;
import ropewalk.trace.Timeline;
import ropewalk.types.Type;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.export.Plates;
import ropewalk.viz.graph.If1Figure;
import ropewalk.viz.loops.DependenceGraphs;
import ropewalk.viz.loops.FlowFigures;
import ropewalk.viz.trace.TimeWindow;
import ropewalk.viz.trace.TimelineFigure;

/** The options that decide what {@code render} draws. */
final class ViewOptions {
    private static final long PICTURE_SIZE = 8;
    private static final double TIMELINE_WIDTH = 800;
    private static final double TIMELINE_HEIGHT = 400;

    enum View {
        IF1,
        REFERENCES,
        ALIGN,
        SPACE,
        DATA,
        TREE,
        MAP,
        TRAFFIC,
        TIMELINE,
        FLOW,
        CALLS,
        SSA,
        DEPENDENCES,
        REGIONS,
        TILES,
        DERIVATION;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--view", paramLabel = "V", required = true, description = "${COMPLETION-CANDIDATES}.")
    private View view = View.SPACE;

    @Option(names = "--nest", paramLabel = "ID", description = "Default: the first, or for the derivation all.")
    private @Nullable String nest;

    @Option(names = "--function", paramLabel = "NAME", description = "For if1, flow and ssa (default: the entry).")
    private @Nullable String function;

    @Option(names = "--optimised", description = "For if1: the graph after optimisation.")
    private boolean optimised;

    @Option(
            names = "--reference",
            paramLabel = "'b[j,i]'",
            description = "For align (default: the nest's first reference).")
    private @Nullable String reference;

    @Option(
            names = "--step",
            paramLabel = "K",
            description =
                    "For align: one step alone. 0 is the problem, and the last is the outcome. For a region's space: that time step.")
    private @Nullable Integer step;

    @Option(names = "--array", paramLabel = "NAME", description = "For data and regions: one array alone.")
    private @Nullable String array;

    @Option(
            names = "--picture-size",
            paramLabel = "N",
            description = "Every size in the pictures, so that --param is for costs alone (default: --param, or 8).")
    private @Nullable Integer pictureSize;

    @Option(names = "--from", paramLabel = "MS", description = "For timeline: the first millisecond on show.")
    private @Nullable Double from;

    @Option(names = "--to", paramLabel = "MS", description = "For timeline: the last millisecond on show.")
    private @Nullable Double to;

    @Mixin
    private LoopViewOptions loops = new LoopViewOptions();

    /** An option that the view has no use for would otherwise be ignored, unnoticed. */
    void check() {
        boolean ofProcedure = view == View.FLOW || view == View.SSA;
        onlyFor(View.IF1, (function != null && !ofProcedure) || optimised, "--function and --optimised are");
        onlyFor(View.ALIGN, reference != null || (step != null && view != View.SPACE), "--reference and --step are");
        onlyFor(View.DATA, array != null && view != View.REGIONS, "--array is");
        onlyFor(
                View.SPACE,
                loops.isGiven() && view != View.DEPENDENCES,
                "--colour, --arrows, --basis, --apart and --moved are");
        onlyFor(View.TIMELINE, from != null || to != null, "--from and --to are");
        if (view == View.IF1 && nest != null) {
            throw Failure.wrongCall("--view if1 draws a function: name it with --function, not --nest");
        }
    }

    private void onlyFor(View meant, boolean given, String options) {
        if (given && view != meant) {
            throw Failure.wrongCall(options + " only for --view " + meant);
        }
    }

    boolean isDerivation() {
        return view == View.DERIVATION;
    }

    boolean isTimeline() {
        return view == View.TIMELINE;
    }

    Figure figure(Timeline timeline) {
        TimeWindow whole = TimeWindow.whole(timeline.end());
        TimeWindow window = new TimeWindow(
                from == null ? 0 : 1e6 * from, to == null ? whole.to() : Math.min(whole.to(), 1e6 * to), whole.end());
        if (!(window.from() >= 0 && window.length() >= 1)) {
            throw Failure.wrongCall("--from and --to must mark out a part of the run, which took "
                    + Quantities.seconds(timeline.end() / 1e9));
        }
        return TimelineFigure.of(timeline, window, Highlights.NONE, TIMELINE_WIDTH, TIMELINE_HEIGHT);
    }

    boolean needsPlan() {
        return view != View.IF1;
    }

    List<Nest> nests(Compilation compilation) {
        return nest == null ? compilation.nests() : List.of(named("nest", nest, compilation.nests(), Nest::id));
    }

    Sizes sizes(Compilation compilation) {
        return pictureSize == null
                ? compilation.sizes(compilation.settings().parameters(), PICTURE_SIZE)
                : compilation.sizes(Map.of(), pictureSize);
    }

    Figure figure(Compiled program) {
        return program.match(this::figureOf, this::figureOf);
    }

    private Figure figureOf(ImperativeCompilation program) {
        if (view == View.CALLS) {
            return FlowFigures.calls(new CallGraph(program.units()));
        } else if (view == View.FLOW || view == View.SSA) {
            Unit unit = program.kernel().unit();
            Procedure procedure = named(
                    "function", function != null ? function : program.entryName(), unit.procedures(), Procedure::name);
            return view == View.SSA
                    ? FlowFigures.ssa(SsaListing.of(unit, procedure))
                    : FlowFigures.flow(unit, new FlowGraph(procedure), Optional.empty());
        }
        RegionPlan region = nest != null
                ? named("nest", nest, program.regions(), each -> each.scop().id())
                : program.regions().stream()
                        .findFirst()
                        .orElseThrow(() -> Failure.fault("there is no loop region to draw"));
        int ranks = program.settings().ranks();
        Map<String, Long> sizes = pictureSize == null
                ? RegionPicture.sizesOf(region.scop(), program.settings().parameters(), PICTURE_SIZE)
                : RegionPicture.sizesOf(region.scop(), Map.of(), pictureSize);
        return switch (view) {
            case SPACE ->
                loops.space(region, sizes, ranks, step == null ? OptionalInt.empty() : OptionalInt.of(step - 1));
            case DEPENDENCES -> loops.dependences(region);
            case TREE -> LoopViewOptions.tree(region);
            case TILES -> DependenceGraphs.tiles(RegionPicture.scheduled(region, sizes, ranks));
            case REGIONS, DATA -> {
                List<Footprint> all = Footprint.ofRegion(region.dependences()).stream()
                        .filter(each -> each.array().type() instanceof Type.Dense)
                        .toList();
                yield LoopViewOptions.footprints(
                        array == null
                                ? all
                                : List.of(named(
                                        "array",
                                        array,
                                        all,
                                        each -> each.array().name())),
                        sizes);
            }
            default -> throw Failure.wrongCall("--view " + view + " is only for SISAL programs");
        };
    }

    private Figure figureOf(Compilation compilation) {
        if (loops.isGiven() || (step != null && view == View.SPACE)) {
            throw Failure.wrongCall(
                    "those options for --view space are for C, Fortran and the loop language; --step is only for --view align");
        }
        return switch (view) {
            case IF1 -> graph(compilation);
            case REFERENCES -> plates(compilation).references();
            case ALIGN -> alignment(plates(compilation));
            case SPACE -> plates(compilation).iterations();
            case DATA -> data(plates(compilation));
            case TREE -> plates(compilation).tree();
            case MAP -> plates(compilation).mapping();
            case TRAFFIC -> plates(compilation).traffic();
            case FLOW, CALLS, SSA, DEPENDENCES, REGIONS, TILES ->
                throw Failure.wrongCall("--view " + view + " is for C, Fortran and the loop language");
            case TIMELINE, DERIVATION -> throw new IllegalStateException("the " + view + " is no figure of a program");
        };
    }

    private Plates plates(Compilation compilation) {
        Nest first = nests(compilation).stream()
                .findFirst()
                .orElseThrow(() -> Failure.fault("there is no nest to draw: the entry runs no forall"));
        return new Plates(compilation, first, sizes(compilation));
    }

    private Figure graph(Compilation compilation) {
        If1Module module = optimised ? compilation.optimised() : compilation.module();
        String name = function != null ? function : compilation.entry().name();
        return If1Figure.of(named("function", name, module.functions(), If1Function::name));
    }

    private Figure alignment(Plates plates) {
        List<Reference> references = plates.nest().references();
        if (references.isEmpty()) {
            throw Failure.fault(plates.nest().id() + " reads no array, so it has nothing to align");
        }
        Reference chosen =
                reference == null ? references.get(0) : named("reference", reference, references, Reference::text);
        if (step == null) {
            return plates.alignment(chosen);
        }
        List<Figure> steps = plates.alignmentSteps(chosen);
        if (step < 0 || step >= steps.size()) {
            throw Failure.wrongCall("--step: " + chosen.text() + " has steps 0 to " + (steps.size() - 1));
        }
        return steps.get(step);
    }

    private Figure data(Plates plates) {
        return plates.data(
                array == null ? plates.arrays() : List.of(named("array", array, plates.arrays(), ArrayPicture::name)));
    }

    /** Case and spaces do not matter, as in SISAL. */
    private static <T> T named(String kind, String name, List<T> all, Function<T, String> nameOf) {
        return all.stream()
                .filter(one -> nameOf.apply(one).replace(" ", "").equalsIgnoreCase(name.replace(" ", "")))
                .findFirst()
                .orElseThrow(() -> Failure.wrongCall("there is no " + kind + " " + name
                        + (all.isEmpty()
                                ? ""
                                : "; choose from " + listed(all.stream().map(nameOf)))));
    }

    private static String listed(Stream<String> names) {
        return names.distinct().collect(Collectors.joining(", "));
    }
}
