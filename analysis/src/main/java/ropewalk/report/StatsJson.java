package ropewalk.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import ropewalk.cost.Prediction;
import ropewalk.cost.RunRecord;
import ropewalk.plan.Plan;

/** The file that {@code --stats} writes. */
public final class StatsJson {
    private StatsJson() {}

    public static String of(Plan plan, RunRecord run) {
        ObjectNode root = Json.document();
        root.set("predicted", Prediction.of(plan, run).map(Json::of).orElse(null));
        root.set("measured", Json.of(run.measured()));
        root.put("scatterBytes", run.scatterBytes()).put("gatherBytes", run.gatherBytes());
        root.set(
                "ranks",
                Json.list(
                        run.ranks(),
                        rank -> Json.NODES
                                .objectNode()
                                .put("iterations", rank.iterations())
                                .put("peakArrayBytes", rank.peakArrayBytes())
                                .put("seconds", rank.seconds())));
        return root.toPrettyString();
    }
}
