package ropewalk.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import ropewalk.align.Alignment;
import ropewalk.compile.Compilation;
import ropewalk.cost.NestCost;
import ropewalk.decompose.Solution;
import ropewalk.linear.Offset;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.nest.LoopSpace;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.plan.Pipelines;
import ropewalk.plan.Plan;
import ropewalk.planner.Planner;
import ropewalk.source.Diagnostic;

/** The output of {@code analyze --json}. */
public final class AnalysisJson {
    private final Plan plan;
    private final Planner planner;

    private AnalysisJson(Compilation compilation) {
        this.plan = compilation.plan();
        this.planner = compilation.planner();
    }

    public static String of(Compilation compilation) {
        AnalysisJson report = new AnalysisJson(compilation);
        ObjectNode root = Json.document().put("ranks", compilation.settings().ranks());
        root.put("seconds", report.planner.secondsOf(report.plan));
        root.set("nests", Json.list(compilation.nests(), report::nest));
        root.set(
                "notes",
                Json.texts(compilation.notes().stream().map(Diagnostic::message).toList()));
        return root.toPrettyString();
    }

    private JsonNode nest(Nest nest) {
        ObjectNode node = Json.NODES
                .objectNode()
                .put("id", nest.id())
                .put("line", nest.span().line());
        node.set("iterators", Json.texts(nest.iterators()));
        node.set("L", Json.of(nest.writeMatrix()));
        node.set("references", Json.list(nest.references(), reference -> reference(nest, reference)));
        Leaves leaves = Leaves.of(nest, plan.matrixOf(nest));
        node.set("solutions", Json.list(leaves.solutions(), solution -> solution(nest, solution)));
        node.put("chosen", leaves.chosen());
        node.set(
                "mapping",
                plan.decompositionOf(nest).map(spread -> mapping(nest, spread)).orElse(null));
        node.set(
                "transfers",
                Json.texts(plan.exchangesOf(nest).stream()
                        .map(exchange -> exchange.transfer().purpose())
                        .toList()));
        node.put("tiledThroughTime", Pipelines.deferring(plan, nest).isPresent());
        return node;
    }

    static JsonNode reference(LoopSpace nest, Reference reference) {
        ObjectNode node =
                Json.NODES.objectNode().put("text", reference.text()).put("array", nest.nameOf(reference.array()));
        boolean affine = reference.obstacle().isEmpty();
        node.set("F", affine ? Json.of(nest.accessMatrix(reference)) : null);
        node.set("f", affine ? Json.list(nest.accessOffset(reference), entry -> Json.of(new Offset(entry, 1))) : null);
        node.putNull("alignment");
        if (Alignment.of(nest, reference) instanceof Alignment.Aligned aligned) {
            ObjectNode alignment = node.putObject("alignment");
            alignment.set("T", Json.of(aligned.matrix()));
            alignment.set("t", Json.list(aligned.offset(), Json::of));
        }
        return node;
    }

    static ObjectNode solution(Solution solution) {
        ObjectNode node = Json.NODES.objectNode();
        node.set("C", Json.of(solution.matrix()));
        ObjectNode layouts = node.putObject("D");
        solution.layouts().forEach((name, d) -> layouts.set(name, Json.of(d)));
        node.set("needs", Json.texts(List.copyOf(solution.needs())));
        node.set("failures", Json.texts(solution.failures()));
        return node;
    }

    private JsonNode solution(Nest nest, Solution solution) {
        ObjectNode node = solution(solution);
        NestCost cost = planner.costOf(planner.planWith(nest, solution.matrix()), nest);
        node.set(
                "cost",
                Json.of(cost.traffic())
                        .put("imbalance", cost.imbalance())
                        .put("memoryBytes", cost.memoryBytes())
                        .put("seconds", cost.planSeconds())
                        .put("exact", cost.exact()));
        return node;
    }

    private JsonNode mapping(Nest nest, Decomposition decomposition) {
        ObjectNode node = Json.NODES
                .objectNode()
                .put("kind", decomposition.template().mapping().toString());
        node.put("grid", decomposition.template().gridFor(plan.machine()).toString());
        node.set("offset", Json.list(decomposition.offset(), Json.NODES::numberNode));
        ObjectNode layouts = node.putObject("layouts");
        nest.shapes()
                .keySet()
                .forEach(array -> layouts.set(
                        nest.nameOf(array),
                        plan.layoutOf(array).map(AnalysisJson::layout).orElse(null)));
        return node;
    }

    private static JsonNode layout(Layout layout) {
        ObjectNode node = Json.NODES.objectNode();
        node.set("D", Json.of(layout.matrix()));
        node.set("offset", Json.list(layout.delta(), Json::of));
        return node;
    }
}
