package ropewalk.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import ropewalk.compile.Compiled;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;

/** The file that {@code --stats} writes. */
public final class StatsJson {
    private StatsJson() {}

    public static String of(Compiled program, RunRecord run) {
        return of(program.predictedFor(run), run);
    }

    private static String of(Optional<Traffic> predicted, RunRecord run) {
        ObjectNode root = Json.document();
        root.set("predicted", predicted.map(Json::of).orElse(null));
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
