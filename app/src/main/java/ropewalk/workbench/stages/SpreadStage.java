package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.choice.Pins;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.loops.InstanceFigure;
import ropewalk.viz.tree.Bough;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.PlanModel;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.Card;
import ropewalk.workbench.regions.InstanceModel;
import ropewalk.workbench.regions.RegionPinActions;
import ropewalk.workbench.regions.RegionTreeModel;
import ropewalk.workbench.regions.RegionWork;
import ropewalk.workbench.regions.SpreadCards;

/** Decompose and Map for a loop region: the choices of C, or the phases and their transfers, beside the instances of each rank. */
final class SpreadStage extends StagePane {
    SpreadStage(Session session, Phase phase) {
        super(session, phase);
        String id = phase == Phase.MAP ? "phases" : "solutions";
        setId(id + "-stage");
        RegionWork work = new RegionWork(session, showing);
        RegionPinActions actions = new RegionPinActions(session);
        BooleanProperty references = new SimpleBooleanProperty();
        CardList list = cardList(phase == Phase.MAP ? id : "region-references", session.selection()::pick);
        Derived<List<Card>> cards = work.of(
                region -> () -> phase == Phase.MAP ? SpreadCards.phases(region) : SpreadCards.references(region));
        cards.onValue(list::list);
        InstanceModel instances = new InstanceModel(work, RegionPicture::spread);
        BooleanProperty arrows = new SimpleBooleanProperty();
        instances.picture().value().map(InstanceFigure::isDeep).orElse(false).subscribe(deep -> {
            arrows.set(!deep);
            instances.change(view -> view.withTiles(!deep, false));
        });
        arrows.subscribe(drawn -> instances.change(
                view -> view.withColour(Grouping.RANK).withArrows(RegionPicture.Basis.VALUE, dependence -> drawn)));
        InstancePane space = new InstancePane(session, id + "-instances", instances);
        ToggleButton sent = Controls.toggle("Values sent", arrows, () -> arrows.set(!arrows.get()));
        sent.setTooltip(Controls.tip("Draw an arrow for each value that one rank writes and another reads"));
        space.add(sent);

        Button release = Controls.button(
                "Unpin",
                Feather.UNLOCK,
                "Let Ropewalk choose C, the mapping and the grid",
                () -> actions.pin(pins -> pins.withSpread(Pins.NONE)));
        release.getStyleClass().add(Styles.FLAT);
        PinField c = new PinField(
                "region-matrix",
                "An integer matrix with a column for each loop, its rows split by ; as in 1 -1 or 1 0; 0 1",
                actions::setMatrix);
        PinField mapping = new PinField("region-mapping", "block, cyclic or block-cyclic:SIZE", actions::setMapping);
        PinField grid = new PinField("region-grid", "The ranks along each row of C, as in 2x3", actions::setGrid);
        grid.setPrefWidth(64);
        session.regions()
                .region()
                .subscribe(region -> region.map(shown -> shown.pins().spread()).ifPresent(pins -> {
                    c.show(pins.matrix(), "auto");
                    mapping.show(pins.mapping(), "auto");
                    grid.show(pins.grid(), "auto");
                    Controls.setShown(release, !pins.equals(Pins.NONE));
                }));
        Node choices = phase == Phase.MAP
                ? Controls.group(Controls.caption("Mapping"), mapping, Controls.caption("Grid"), grid)
                : Controls.group(Controls.either("Tree", "Alignment", references), Controls.caption("  C ="), c);
        PlanModel plan = session.plan();
        setTop(new VBox(
                Controls.bar(
                        choices,
                        release,
                        Controls.spring(),
                        new SizeField(
                                id + "-size", "Costs at", plan.sizeNames(), plan.costSizes(), PlanModel.LARGEST_COSTED),
                        history()),
                Controls.refusal(actions.refusal())));
        BorderPane content = new BorderPane(space, null, null, null, list);
        if (phase == Phase.DECOMPOSE) {
            Node tree = tree(new RegionTreeModel(work, actions));
            content.leftProperty().bind(references.map(aligned -> aligned ? list : tree));
        }
        setContent(content);
        explainWithoutRegion(cards);
    }

    private Node tree(RegionTreeModel model) {
        FigureView tree = figureView("solutions");
        tree.getStyleClass().add("ruled-right");
        tree.limitFit(1, 1);
        tree.prefWidthProperty().bind(widthProperty().multiply(0.56));
        tree.setOnPick(model::pick);
        model.drawing().value().subscribe(any -> {
            model.drawing().get().ifPresent(drawing -> tree.keepInSight(new Bough.Choice(drawing.chosen())));
            tree.show(model.drawing()
                    .get()
                    .map(RegionTreeModel.Drawing::figure)
                    .orElseGet(() -> Figures.text("Weighing the solutions…", Lettering.NOTE)));
        });
        session.selection().nest().subscribe(tree::fit);
        session.document().onOpen(tree::fit);
        return tree;
    }
}
