package ropewalk.report;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.ReducedGraph;
import ropewalk.flow.Headings;
import ropewalk.procedure.Steps;
import ropewalk.regions.Footprint;
import ropewalk.schedule.Attempt;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.types.Type;

/** The output of {@code analyze} for an imperative program: from each region's statements to its schedule. */
public final class RegionsText {
    private final ImperativeCompilation program;
    private final StringBuilder out = new StringBuilder();

    private RegionsText(ImperativeCompilation program) {
        this.program = program;
    }

    public static String of(ImperativeCompilation program) {
        if (program.regions().isEmpty()) {
            return "There is nothing to distribute: no loop has affine bounds and one entry.\n";
        }
        RegionsText report = new RegionsText(program);
        program.regions().forEach(report::region);
        return report.out.toString().stripLeading();
    }

    private void region(RegionPlan region) {
        Scop scop = region.scop();
        line(0, "");
        line(0, "Nest " + scop.id() + ", line " + scop.span().line());
        for (Instruction instruction : scop.instructions()) {
            line(
                    1,
                    instruction.name() + ", line " + instruction.span().line() + ": "
                            + Headings.of(instruction.body().get(0), scop.unit())
                            + (Steps.all(instruction.body()).count() > 1 ? " …" : ""));
            line(2, instruction.domain().toString());
        }
        heading("Dependences");
        Set<ReducedGraph.Edge> edges =
                ReducedGraph.of(scop, region.dependences().direct()).edgeSet();
        edges.stream().map(RegionsText::text).distinct().forEach(edge -> line(2, edge));
        if (edges.isEmpty()) {
            line(2, "none");
        }
        heading("Loops as they are written");
        program.verdicts().stream()
                .filter(verdict -> scop.span().contains(verdict.loop().span()))
                .forEach(verdict -> line(
                        2,
                        "line " + verdict.loop().span().line() + ": "
                                + verdict.message().replace("\n", " ")));
        heading("Array regions");
        List<Footprint> footprints = Footprint.ofRegion(region.dependences());
        footprints.stream()
                .filter(footprint -> footprint.array().type() instanceof Type.Dense)
                .forEach(this::footprint);
        scop.accesses()
                .map(Access::array)
                .distinct()
                .filter(array ->
                        footprints.stream().noneMatch(known -> known.array().equals(array)))
                .forEach(array -> line(2, array + ": too intricate to work out"));
        schedule(region);
        new SpreadText(region.distributor(), this::line).write();
    }

    private static String text(ReducedGraph.Edge edge) {
        Dependence dependence = edge.dependence();
        return String.format(
                Locale.ROOT,
                "%-6s %s %s → %s %s%s%s",
                dependence.kind().name().toLowerCase(Locale.ROOT),
                dependence.source(),
                dependence.from().text(),
                dependence.sink(),
                dependence.to().text(),
                edge.vector().isEmpty() ? "" : ", distance " + edge.distances() + ", direction " + edge.directions(),
                dependence.exact() ? "" : " (possible)");
    }

    private void footprint(Footprint footprint) {
        RegionsJson.setsOf(footprint).forEach((name, elements) -> {
            if (!elements.isEmpty()) {
                line(2, String.format(Locale.ROOT, "%-4s %s: %s", name, footprint.array(), elements));
            }
        });
    }

    private void schedule(RegionPlan region) {
        heading("Schedules (* is chosen)");
        Attempt.Scheduled chosen = region.scheduled();
        for (Attempt attempt : region.scheduler().attempts()) {
            if (attempt instanceof Attempt.Refused refused) {
                line(2, "✗ " + refused.method() + ": " + refused.reason());
            } else if (attempt instanceof Attempt.Scheduled found) {
                line(
                        2,
                        String.format(
                                Locale.ROOT,
                                "%s %s; model %.3g s",
                                found.equals(chosen) ? "*" : " ",
                                found.method(),
                                region.scheduler().secondsOf(found)));
            }
        }
        line(0, "");
        chosen.explanation().forEach(sentence -> line(2, sentence));
        region.scheduler().why().forEach(sentence -> line(2, sentence));
    }

    private void heading(String title) {
        line(0, "");
        line(1, title);
    }

    private void line(int depth, String text) {
        out.append("  ".repeat(depth)).append(text).append('\n');
    }
}
