package ropewalk.workbench.regions;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import ropewalk.compile.RegionPlan;
import ropewalk.decompose.SolutionTree;
import ropewalk.linear.Matrix;
import ropewalk.spread.RegionNest;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.tree.Bough;
import ropewalk.viz.tree.TreeFigure;
import ropewalk.workbench.model.Derived;

/** The solution tree of the selected region's deepest nest, under a sentence on what was chosen. */
public final class RegionTreeModel {
    private static final double LEAST_WIDTH = 420;

    /** A region with no nest to spread has no root. */
    public record Drawing(Optional<Bough> root, Matrix chosen, int depth, Figure figure) {}

    private final ObjectProperty<Map<List<String>, Boolean>> unfolded = new SimpleObjectProperty<>(Map.of());
    private final RegionPinActions actions;
    private final Derived<Drawing> drawing;

    public RegionTreeModel(RegionWork work, RegionPinActions actions) {
        this.actions = actions;
        drawing = work.of(
                region -> {
                    Map<List<String>, Boolean> open = unfolded.get();
                    return () -> draw(region, open);
                },
                unfolded);
        work.session().selection().nest().subscribe(() -> unfolded.set(Map.of()));
        work.session().document().onOpen(() -> unfolded.set(Map.of()));
    }

    public Derived<Drawing> drawing() {
        return drawing;
    }

    /** Chooses a leaf, or folds or unfolds a branch. */
    public void pick(Subject subject) {
        drawing.get().ifPresent(drawn -> {
            drawn.root().ifPresent(root -> unfolded.set(root.unfoldedAfter(subject, unfolded.get())));
            if (subject instanceof Bough.Choice choice) {
                actions.setMatrix(choice.matrix().slice(0, drawn.depth()).toString());
            }
        });
    }

    private static Drawing draw(RegionPlan region, Map<List<String>, Boolean> open) {
        Optional<RegionNest> nest = RegionNest.of(region.distributor()).stream().findFirst();
        Matrix chosen = nest.map(RegionNest::chosen).orElse(Matrix.zero(1, 1));
        Optional<Bough> root = nest.map(deepest -> Bough.unfold(SolutionTree.of(deepest), chosen, open));
        Figure tree = root.map(top -> TreeFigure.of(top, nest.orElseThrow())).orElse(Figure.EMPTY);
        Figure why = Figures.paragraph(
                region.distributor().why(), Lettering.BODY.sized(12), Math.max(LEAST_WIDTH, tree.width()));
        return new Drawing(root, chosen, region.scop().depth(), Figures.column(12, Anchor.START, why, tree));
    }
}
