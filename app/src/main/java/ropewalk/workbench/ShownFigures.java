package ropewalk.workbench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Mark.Anchor;

/** Finds the figures in a part of the window, as the user has stepped and turned them. */
final class ShownFigures {
    private static final double GAP = 24;

    private record Placed(Figure figure, Bounds bounds) {}

    private ShownFigures() {}

    static Stream<FigureView> in(Node node) {
        if (node instanceof FigureView view) {
            return Stream.of(view).filter(shown -> !shown.figure().marks().isEmpty());
        }
        return visibleChildren(node).flatMap(ShownFigures::in);
    }

    /** One figure, in which those that stand side by side in the window do so still. */
    static Figure together(Node node) {
        if (node instanceof FigureView view) {
            return view.figure();
        }
        List<Placed> parts = visibleChildren(node)
                .map(child -> new Placed(together(child), child.localToParent(child.getLayoutBounds())))
                .filter(part -> !part.figure().marks().isEmpty())
                .sorted(Comparator.comparingDouble(part -> part.bounds().getMinY()))
                .toList();
        List<List<Placed>> rows = new ArrayList<>();
        for (Placed part : parts) {
            if (rows.isEmpty()
                    || part.bounds().getCenterY()
                            > rows.get(rows.size() - 1).get(0).bounds().getMaxY()) {
                rows.add(new ArrayList<>());
            }
            rows.get(rows.size() - 1).add(part);
        }
        return Figures.column(
                GAP / 2, Anchor.MIDDLE, rows.stream().map(ShownFigures::row).toList());
    }

    private static Figure row(List<Placed> parts) {
        return Figures.row(
                GAP,
                Anchor.START,
                parts.stream()
                        .sorted(Comparator.comparingDouble(part -> part.bounds().getMinX()))
                        .map(Placed::figure)
                        .toList());
    }

    private static Stream<Node> visibleChildren(Node node) {
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().filter(Node::isVisible)
                : Stream.empty();
    }
}
