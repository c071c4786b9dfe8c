package ropewalk.viz.graph;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.eclipse.elk.graph.ElkNode;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Pen;

/** Boxes joined by labelled arrows, which may form cycles. Boxes that are added earlier lie higher where they can. */
public final class Diagram<K> {
    private static final int LONGEST_CODE = 44;

    private final Layered layered = Layered.withCycles();
    private final Map<K, ElkNode> nodes = new HashMap<>();

    /** A line of code, cut to a length that suits a box. */
    public static Figure code(String text) {
        return Figures.text(
                text.length() > LONGEST_CODE ? text.substring(0, LONGEST_CODE - 1) + "…" : text, Lettering.CODE);
    }

    public void add(K key, Figure box) {
        nodes.put(key, layered.add(box));
    }

    public void connect(K from, K to, Pen pen, Figure label) {
        layered.connect(Objects.requireNonNull(nodes.get(from)), Objects.requireNonNull(nodes.get(to)), pen, label);
    }

    /** Throws {@link java.util.concurrent.CancellationException} once the thread is interrupted. */
    public Figure draw() {
        return layered.draw();
    }
}
