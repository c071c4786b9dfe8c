package ropewalk.workbench.model;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.cost.NestCost;
import ropewalk.decompose.SolutionTree;
import ropewalk.linear.Matrix;
import ropewalk.sets.BudgetExceeded;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.tree.Bough;
import ropewalk.viz.tree.TreeFigure;

/** The selected nest's solution tree. It is drawn again and again as the costs of its leaves come in. */
public final class TreeModel {
    /** How long costs are counted before the tree is drawn with those that are known. */
    private static final Duration COUNTING_SLICE = Duration.ofMillis(120);

    /** The tree as far as it is unfolded, and the costs that are known. */
    public record Drawing(PlannedNest nest, Bough root, Map<Matrix, Optional<NestCost>> costs, Figure figure) {
        Optional<Matrix> nextUncounted() {
            return root.leaves().stream()
                    .filter(leaf -> !costs.containsKey(leaf))
                    .findFirst();
        }
    }

    private final Session session;
    private final ObjectProperty<Map<List<String>, Boolean>> unfolded = new SimpleObjectProperty<>(Map.of());
    private final IntegerProperty round = new SimpleIntegerProperty();
    private final Derived<Drawing> drawing;

    public TreeModel(Session session, ObservableValue<Boolean> showing) {
        this.session = session;
        drawing = new Derived<>(
                session.workers(),
                () -> session.plan().nest().getValue().map(this::work),
                session.plan().nest(),
                unfolded,
                round);
        drawing.onlyWhile(showing)
                .onValue(drawn -> drawn.nextUncounted().ifPresent(leaf -> round.set(round.get() + 1)));
        session.selection().nest().addListener((property, before, now) -> unfolded.set(Map.of()));
        session.document().onOpen(() -> unfolded.set(Map.of()));
    }

    public Derived<Drawing> drawing() {
        return drawing;
    }

    /** Chooses a leaf, or folds or unfolds a branch. */
    public void pick(Subject subject) {
        drawing.get().ifPresent(drawn -> {
            Map<List<String>, Boolean> next = drawn.root().unfoldedAfter(subject, unfolded.get());
            if (subject instanceof Bough.Choice choice) {
                session.plan().choose(choice.matrix());
            }
            unfolded.set(next);
        });
    }

    private Callable<Drawing> work(PlannedNest nest) {
        Map<List<String>, Boolean> open = unfolded.get();
        Optional<Drawing> earlier = drawing.get().filter(drawn -> drawn.nest().equals(nest));
        return () -> {
            Bough root = Bough.unfold(SolutionTree.of(nest.nest()), nest.matrix(), open);
            Map<Matrix, Optional<NestCost>> costs =
                    new HashMap<>(earlier.map(Drawing::costs).orElse(Map.of()));
            long until = System.nanoTime() + COUNTING_SLICE.toNanos();
            for (Matrix leaf : root.leaves()) {
                // The first drawing waits for no count, so that the tree follows the typing.
                if (earlier.isPresent() && System.nanoTime() < until) {
                    costs.computeIfAbsent(leaf, c -> cost(nest, c));
                }
            }
            return new Drawing(nest, root, costs, TreeFigure.of(root, nest.matrix(), costs, nest.pinnedLayouts()));
        };
    }

    private static Optional<NestCost> cost(PlannedNest nest, Matrix c) {

        try {
            return Optional.of(nest.after(c).cost());
        } catch (BudgetExceeded e) {
            return Optional.empty();
        }
    }
}
