package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.choice.Pins;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.tree.Bough;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.PictureModel;
import ropewalk.workbench.model.PinActions;
import ropewalk.workbench.model.PlanModel;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.TreeModel;

/** The solution tree or the pins, beside the spaces that they colour. */
final class DecomposeStage extends StagePane {
    /** Room for every button under the pictures. */
    private static final double LEAST_GALLERY_WIDTH = 300;

    DecomposeStage(Session session) {
        super(session, Phase.DECOMPOSE);
        PlanModel plan = session.plan();
        TreeModel model = new TreeModel(session, showing);
        FigureView tree = figureView("tree");
        tree.limitFit(1.15, 1.15);
        tree.setOnPick(model::pick);
        model.drawing().onValue(drawing -> {
            tree.keepInSight(new Bough.Choice(drawing.nest().matrix()));
            tree.show(drawing.figure());
        });
        session.selection().nest().subscribe(tree::fit);
        session.document().onOpen(tree::fit);
        PinActions actions = new PinActions(plan);
        BooleanProperty pinsShown = new SimpleBooleanProperty();
        plan.answersHidden().subscribe(pinsShown::set);
        PinsPane pins = new PinsPane(plan, actions);
        Node costed = new BorderPane(tree, null, null, costBar(plan), null);
        pins.visibleProperty().bind(pinsShown);
        costed.visibleProperty().bind(pinsShown.not());
        Gallery spaces =
                new Gallery(session, "spaces", new PictureModel(session, showing).spaces(array -> !array.isResult()));
        spaces.prefWidthProperty()
                .bind(Bindings.max(LEAST_GALLERY_WIDTH, widthProperty().multiply(0.37)));
        spaces.getStyleClass().add("ruled-left");
        setTop(new VBox(bar(plan, actions, pinsShown), Controls.refusal(actions.refusal())));
        setContent(new BorderPane(new StackPane(costed, pins), null, spaces, null, null));
        explainWithoutNest(model.drawing());
    }

    private static Node bar(PlanModel plan, PinActions actions, BooleanProperty pinsShown) {
        PinField c = new PinField(
                "matrix",
                "Any integer matrix with a column for each loop, its rows split by ; as in 1 -1 or 1 0; 0 1",
                actions::setMatrix);
        c.setPrefWidth(150);
        Label origin = Controls.caption("");
        Button release = Controls.button(
                "Unpin",
                Feather.UNLOCK,
                "Let the planner choose everything for this nest",
                () -> actions.pin(pins -> Pins.NONE));
        release.getStyleClass().add(Styles.FLAT);
        plan.nest()
                .subscribe(nest -> nest.ifPresent(shown -> {
                    c.show(shown.pins().matrix(), shown.matrix());
                    origin.setText(
                            shown.pins().matrix() != null
                                    ? "is your choice."
                                    : plan.answersHidden().getValue()
                                            ? "is sequential until you type your own."
                                            : "is the planner's choice. Pick a leaf or type your own.");
                    release.setVisible(!shown.pins().equals(Pins.NONE));
                    release.setManaged(release.isVisible());
                }));
        origin.setMinWidth(0);

        Node either = Controls.either("Tree", "Pins", pinsShown);
        either.disableProperty().bind(plan.answersHidden());
        return Controls.bar(
                either,
                Controls.caption("  C ="),
                c,
                origin,
                Controls.spring(),
                release,
                Controls.history(plan.history()));
    }

    private static Node costBar(PlanModel plan) {
        HBox bar = new SizeField(
                "cost-size",
                "Costs are for one run of the nest, at",
                plan.sizeNames(),
                plan.costSizes(),
                PlanModel.LARGEST_COSTED);
        bar.setAlignment(Pos.CENTER);
        bar.setPadding(new Insets(4));
        bar.getStyleClass().add("ruled-above");
        return bar;
    }
}
