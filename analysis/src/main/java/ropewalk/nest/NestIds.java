package ropewalk.nest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;
import ropewalk.source.Span;

/** Numbers the outermost foralls of each function in source order, before anything is inlined or fused. */
public final class NestIds {
    private static final String FINISH = " finish";

    private NestIds() {}

    public static Map<Span, String> of(If1Module unoptimised) {
        Map<Span, String> ids = new HashMap<>();
        for (If1Function function : unoptimised.functions()) {
            List<Span> spans = new ArrayList<>();
            collect(function.body(), spans);
            spans.sort(Comparator.comparingInt(Span::start));
            for (int ordinal = 1; ordinal <= spans.size(); ordinal++) {
                ids.put(spans.get(ordinal - 1), function.name() + "." + ordinal);
            }
        }
        return ids;
    }

    /** {@code relax.1} for {@code relax.1#2}, the nest as the second call of its function runs it. */
    public static String withoutCall(String id) {
        return id.replaceFirst("#\\d+$", "");
    }

    /** The id of the half that finishes a nest whose inner reduction is spread. */
    public static String finishOf(String id) {
        return id + FINISH;
    }

    /** The id of the nest that the user knows, for that of either of its halves. */
    public static String wholeOf(String id) {
        return id.endsWith(FINISH) ? id.substring(0, id.length() - FINISH.length()) : id;
    }

    private static void collect(Graph graph, List<Span> spans) {
        for (Node node : graph.nodes()) {
            if (node instanceof Node.Compound compound) {
                if (compound.kind() == CompoundKind.FORALL) {
                    spans.add(compound.span());
                } else {
                    compound.subgraphs().forEach(subgraph -> collect(subgraph, spans));
                }
            }
        }
    }
}
