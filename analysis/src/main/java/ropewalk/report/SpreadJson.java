package ropewalk.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import ropewalk.mapping.Coordinate;
import ropewalk.spread.Cost;
import ropewalk.spread.Distribution;
import ropewalk.spread.Distributor;
import ropewalk.spread.Handover;
import ropewalk.spread.Holder;
import ropewalk.spread.Phase;
import ropewalk.spread.Placement;
import ropewalk.spread.RegionNest;

/** The keys of a region that say how it is distributed. Those that a forall has are for the region's deepest nest. */
final class SpreadJson {
    private SpreadJson() {}

    static ObjectNode of(Distributor distributor) {
        List<RegionNest> nests = RegionNest.of(distributor);
        ObjectNode node = nests.isEmpty() ? Json.NODES.objectNode() : nest(nests.get(0));
        node.set("otherNests", Json.list(nests.stream().skip(1).toList(), SpreadJson::nest));
        node.put("distribution", distributor.why());
        node.set(
                "scatterAndGather",
                distributor.handover().map(SpreadJson::handover).orElse(null));
        List<Distribution> chosen = distributor.distribution().stream().toList();
        node.set("mapping", chosen.isEmpty() ? null : mapping(distributor, 0));
        node.set(
                "phases",
                Json.list(
                        chosen.stream().flatMap(one -> one.phases().stream()).toList(),
                        phase -> phase(distributor, chosen.get(0), phase)));
        node.set(
                "transfers",
                Json.texts(chosen.stream()
                        .flatMap(one -> one.phases().stream().map(one::stepOf))
                        .flatMap(step -> step.exchange().purposes().stream())
                        .toList()));
        return node;
    }

    private static ObjectNode nest(RegionNest nest) {
        ObjectNode node = Json.NODES.objectNode();
        node.put("statement", nest.innermost().name());
        node.set("iterators", Json.texts(nest.iterators()));
        node.set("L", Json.of(nest.writeMatrix()));
        node.set("references", Json.list(nest.references(), reference -> AnalysisJson.reference(nest, reference)));
        Leaves leaves = Leaves.of(nest, nest.chosen());
        node.set(
                "solutions",
                Json.list(
                        leaves.solutions(),
                        solution -> AnalysisJson.solution(solution).set("cost", cost(nest.costOf(solution.matrix())))));
        return node.put("chosen", leaves.chosen());
    }

    private static JsonNode cost(Cost cost) {
        return Json.NODES
                .objectNode()
                .put("bytes", Math.round(cost.bytes()))
                .put("messages", Math.round(cost.messages()))
                .put("seconds", cost.seconds())
                .put("exact", false);
    }

    private static JsonNode handover(Handover handover) {
        return Json.NODES
                .objectNode()
                .put("bytes", handover.traffic().bytes())
                .put("messages", handover.traffic().messages())
                .put("seconds", handover.seconds())
                .put("wholeSeconds", handover.wholeSeconds())
                .put("secondsAlone", handover.alone());
    }

    private static JsonNode mapping(Distributor distributor, int template) {
        Distribution distribution = distributor.distribution().orElseThrow();
        return Json.NODES
                .objectNode()
                .put("template", template)
                .put("kind", distribution.templates().get(template).mapping().toString())
                .put("grid", distributor.partitions().get(template).grid().toString());
    }

    private static JsonNode phase(Distributor distributor, Distribution distribution, Phase phase) {
        Distribution.Step step = distribution.stepOf(phase);
        ObjectNode node = Json.NODES.objectNode().put("loopsAround", phase.depth());
        node.set("statements", Json.list(phase.placements(), SpreadJson::placement));
        node.set(
                "mapping",
                step.runners() instanceof Holder.Blocks blocks ? mapping(distributor, blocks.template()) : null);
        node.set(
                "reductions",
                Json.texts(step.totals().stream()
                        .map(total -> total.reduction().variable())
                        .toList()));
        return node.set("transfers", Json.texts(step.exchange().purposes()));
    }

    private static JsonNode placement(Placement placement) {
        ObjectNode node =
                Json.NODES.objectNode().put("name", placement.instruction().name());
        node.set("C", Json.of(placement.matrix()));
        return node.set(
                "tile",
                Json.list(
                        placement.processor().stream().map(Coordinate::divisor).toList(), Json.NODES::numberNode));
    }
}
