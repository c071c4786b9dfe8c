package ropewalk.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Distance;
import ropewalk.dependence.ReducedGraph;
import ropewalk.regions.Footprint;
import ropewalk.regions.Verdict;
import ropewalk.schedule.Attempt;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.IntegerSet;
import ropewalk.source.Diagnostic;

/** The output of {@code analyze --json} for an imperative program. A region is a nest, and sets are in isl's notation. */
public final class RegionsJson {
    private RegionsJson() {}

    public static String of(ImperativeCompilation program) {
        ObjectNode root = Json.document().put("ranks", program.settings().ranks());
        root.set("nests", Json.list(program.regions(), RegionsJson::nest));
        root.set("loops", Json.list(program.verdicts(), RegionsJson::loop));
        root.set(
                "notes",
                Json.texts(program.notes().stream().map(Diagnostic::message).toList()));
        return root.toPrettyString();
    }

    private static JsonNode nest(RegionPlan region) {
        Scop scop = region.scop();
        ObjectNode node = Json.NODES
                .objectNode()
                .put("id", scop.id())
                .put("line", scop.span().line());
        node.set(
                "iterators",
                Json.texts(scop.instructions().stream()
                        .max(Comparator.comparingInt(Instruction::depth))
                        .map(Instruction::loops)
                        .orElse(List.of())));
        node.set("statements", Json.list(scop.instructions(), RegionsJson::statement));
        node.set("dependences", dependences(scop, region.dependences().memoryBased()));
        node.set("valueFlow", dependences(scop, region.dependences().valueBased()));
        ObjectNode footprints = node.putObject("regions");
        for (Footprint footprint : Footprint.ofRegion(region.dependences())) {
            ObjectNode sets = footprints.putObject(footprint.array().name());
            setsOf(footprint).forEach((name, elements) -> sets.put(name, elements.toString()));
        }
        ObjectNode schedule = attempt(region.scheduled());
        schedule.set("why", Json.texts(region.scheduler().why()));
        node.set("schedule", schedule);
        node.set("schedules", Json.list(region.scheduler().attempts(), RegionsJson::attempt));
        return node.setAll(SpreadJson.of(region.distributor()));
    }

    static Map<String, IntegerSet> setsOf(Footprint footprint) {
        Map<String, IntegerSet> sets = new LinkedHashMap<>();
        sets.put("USE", footprint.use().range());
        sets.put("MOD", footprint.mod().range());
        sets.put("KILL", footprint.kill().range());
        sets.put("EUSE", footprint.exposed().range());
        return sets;
    }

    private static JsonNode statement(Instruction instruction) {
        ObjectNode node = Json.NODES
                .objectNode()
                .put("name", instruction.name())
                .put("line", instruction.span().line());
        node.set("iterators", Json.texts(instruction.loops()));
        return node.put("domain", instruction.domain().toString());
    }

    private static JsonNode dependences(Scop scop, List<Dependence> dependences) {
        return Json.list(List.copyOf(ReducedGraph.of(scop, dependences).edgeSet()), edge -> {
            Dependence dependence = edge.dependence();
            ObjectNode node = Json.NODES
                    .objectNode()
                    .put("kind", dependence.kind().name().toLowerCase(Locale.ROOT))
                    .put("source", dependence.source().name())
                    .put("sink", dependence.sink().name())
                    .put("from", dependence.from().text())
                    .put("to", dependence.to().text())
                    .put("exact", dependence.exact())
                    .put("relation", dependence.pairs().toString());
            node.set(
                    "distance",
                    Json.list(
                            edge.vector(),
                            entry -> entry.value().isPresent()
                                    ? Json.NODES.numberNode(entry.value().getAsLong())
                                    : Json.NODES.nullNode()));
            node.set(
                    "direction",
                    Json.texts(edge.vector().stream().map(Distance::direction).toList()));
            return node;
        });
    }

    private static ObjectNode attempt(Attempt attempt) {
        ObjectNode node = Json.NODES
                .objectNode()
                .put("kind", attempt.strategy().name().toLowerCase(Locale.ROOT))
                .put("method", attempt.method());
        if (attempt instanceof Attempt.Scheduled found) {
            node.set("tile", Json.list(found.tile(), Json.NODES::numberNode));
            node.set("explanation", Json.texts(found.explanation()));
        } else if (attempt instanceof Attempt.Refused refused) {
            node.put("refused", refused.reason());
        }
        return node;
    }

    private static JsonNode loop(Verdict verdict) {
        return Json.NODES
                .objectNode()
                .put("line", verdict.loop().span().line())
                .put("parallel", !(verdict instanceof Verdict.Sequential || verdict instanceof Verdict.Unanalysed))
                .put("message", verdict.message());
    }
}
