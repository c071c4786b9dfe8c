package ropewalk.report;

import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import ropewalk.compile.Compilation;
import ropewalk.cost.NestCost;
import ropewalk.mapping.Decomposition;
import ropewalk.nest.Nest;
import ropewalk.nest.Sizes;
import ropewalk.picture.MappingText;
import ropewalk.picture.NestPicture;
import ropewalk.plan.Exchange;
import ropewalk.plan.Pipelines;
import ropewalk.plan.Plan;
import ropewalk.planner.Planner;
import ropewalk.source.Prose;

/** The output of {@code analyze}: the derivation of each nest, as one would write it on a blackboard. */
public final class AnalysisText {
    private static final int MOST_RANKS_LISTED = 16;

    private final Plan plan;
    private final Planner planner;
    private final Sizes sizes;
    private final StringBuilder out = new StringBuilder();

    private AnalysisText(Compilation compilation) {
        this.plan = compilation.plan();
        this.planner = compilation.planner();
        this.sizes = compilation.sizes(compilation.settings().parameters(), Planner.USUAL_SIZE);
    }

    public static String of(Compilation compilation) {
        AnalysisText report = new AnalysisText(compilation);
        if (compilation.optimised().isSpmd()) {
            return "This program calls sm_ globals, so it shares out its own work: every rank runs it as written.\n";
        } else if (compilation.nests().isEmpty()) {
            return "There is nothing to distribute: the entry runs no forall, except perhaps in a recursive function.\n";
        }
        String values = new TreeMap<>(compilation.settings().parameters())
                .entrySet().stream()
                        .map(size -> ", " + size.getKey() + " = " + size.getValue())
                        .collect(Collectors.joining());
        report.line(
                0,
                "Costs are for one run of a nest, on " + compilation.settings().ranks() + " ranks" + values
                        + "; a size that is not given is " + Planner.USUAL_SIZE + ".");
        report.line(
                0,
                "The time after 'program' is the cost model's for the whole program, by which the leaves are ranked.");
        compilation.nests().forEach(report::nest);
        return report.out.toString();
    }

    private void nest(Nest nest) {
        line(0, "");
        line(
                0,
                "Nest " + nest.id() + ", line " + nest.span().line() + ": loops " + String.join(", ", nest.iterators())
                        + "; L = " + nest.writeMatrix());
        new DerivationText(nest, this::line)
                .write(plan.matrixOf(nest), c -> cost(planner.costOf(planner.planWith(nest, c), nest)));
        line(0, "");
        plan.decompositionOf(nest)
                .ifPresentOrElse(spread -> mapping(nest, spread), () -> line(1, "Every rank runs the whole nest."));
        for (Exchange exchange : plan.exchangesOf(nest)) {
            String when = exchange.afterwards() ? "After" : exchange.hoisted() > 0 ? "Once, before the loop" : "Before";
            line(2, when + ": " + exchange.transfer().purpose());
        }
        plan.combinedBy(nest)
                .forEach(output -> line(
                        2,
                        "After: the ranks combine their parts of "
                                + output.target().name() + "."));
        Pipelines.deferring(plan, nest)
                .ifPresent(pipeline -> line(
                        2,
                        "Tiled through time: each row goes through several steps of the loop at line "
                                + pipeline.loop().span().line() + " at once, with the same messages."));
    }

    private static String cost(NestCost cost) {
        return String.format(
                Locale.ROOT,
                "%s%,d bytes in %,d messages, imbalance %.2f, %,d bytes a rank; program %.4g s",
                cost.exact() ? "" : "about ",
                cost.traffic().bytes(),
                cost.traffic().messages(),
                cost.imbalance(),
                cost.memoryBytes(),
                cost.planSeconds());
    }

    private void mapping(Nest nest, Decomposition spread) {
        line(
                1,
                "Mapping: C = " + spread.matrix() + ", γ = " + Prose.tuple(spread.offset()) + ", "
                        + spread.template().mapping()
                        + (spread.matrix().rows() > 1
                                ? " on a " + spread.template().gridFor(plan.machine()) + " grid"
                                : ""));
        MappingText mapping = new NestPicture(plan, nest, sizes).mapping().orElseThrow();
        mapping.inequalities().forEach(inequality -> line(2, inequality));
        for (int rank = 0; rank < Math.min(mapping.ranges().size(), MOST_RANKS_LISTED); rank++) {
            line(2, "rank " + rank + ": " + mapping.ranges().get(rank));
        }
        nest.shapes()
                .keySet()
                .forEach(array -> line(
                        2,
                        nest.nameOf(array) + ": "
                                + plan.layoutOf(array)
                                        .map(layout ->
                                                "D = " + layout.matrix() + ", δ = " + Prose.tuple(layout.delta()))
                                        .orElse("whole on every rank")));
    }

    private void line(int depth, String text) {
        out.append("  ".repeat(depth)).append(text).append('\n');
    }
}
