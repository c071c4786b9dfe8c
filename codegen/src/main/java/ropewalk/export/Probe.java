package ropewalk.export;

import ropewalk.codegen.GeneratedProgram;
import ropewalk.cost.CostModel;

/** A project that measures a site for the cost model. It runs as an export does, on at least two ranks. */
public final class Probe {
    private Probe() {}

    public static Bundle of(Target target, Site site, int ranks) {
        return target == Target.C
                ? CProject.of("probe", Bundle.EMPTY.with("src/probe.c", Resources.text("probe.c")), false, site, ranks)
                : JavaProject.of(new GeneratedProgram("Probe", Resources.text("Probe.java")), "Probe", site, ranks);
    }

    /** The costs in what the project printed. Starting a row costs as many operations as it does by default. */
    public static CostModel read(String output) {
        double[] seconds =
                Words.split(output).stream().mapToDouble(Double::parseDouble).toArray();
        double operationsPerRow = CostModel.DEFAULT.perRow() / CostModel.DEFAULT.perOperation();
        return new CostModel(seconds[0], seconds[1], seconds[2], seconds[2] * operationsPerRow);
    }
}
