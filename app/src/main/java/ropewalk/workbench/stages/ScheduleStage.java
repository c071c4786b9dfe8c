package ropewalk.workbench.stages;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import ropewalk.compile.RegionPlan;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.loops.DependenceGraphs;
import ropewalk.viz.loops.InstanceFigure;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.RegionModel;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.Card;
import ropewalk.workbench.regions.InstanceModel;
import ropewalk.workbench.regions.RegionPinActions;
import ropewalk.workbench.regions.RegionWork;
import ropewalk.workbench.regions.ScheduleCards;

/** The families of schedules, beside what the chosen one does to the instances, its tiles, its partition or a search for tile sizes. */
final class ScheduleStage extends StagePane {
    private enum Page {
        INSTANCES("Instances"),
        TILES("Tile graph"),
        PARTITION("Partition"),
        TUNE("Tune");

        private final String title;

        Page(String title) {
            this.title = title;
        }
    }

    ScheduleStage(Session session) {
        super(session, Phase.SCHEDULE);
        ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.INSTANCES);
        RegionWork work = new RegionWork(session, showing);
        RegionPinActions actions = new RegionPinActions(session);
        CardList families =
                cardList("families", subject -> actions.setStrategy(((ScheduleCards.Family) subject).strategy()));
        Derived<List<Card>> first = work.of(region -> () -> ScheduleCards.families(region, false));
        Derived<List<Card>> all = work.of(region -> () -> ScheduleCards.families(region, true));
        first.onValue(cards -> {
            if (all.busy().get() || all.failure().get() != null) {
                families.list(cards);
            }
        });
        all.busy().subscribe(busy -> {
            if (!busy && all.failure().get() == null) {
                all.get().ifPresent(families::list);
            }
        });

        InstanceModel instances = new InstanceModel(work, RegionPicture::scheduled);
        FigureView tiles = figureView("tile-graph");
        tiles.limitFit(0.6, 1.2);
        new Derived<Figure>(
                        session.workers(),
                        () -> instances.picture().get().map(picture -> () -> DependenceGraphs.tiles(picture)),
                        instances.picture().value())
                .onlyWhile(showing.and(page.isEqualTo(Page.TILES)))
                .onValue(tiles::show);
        FigureView partition = figureView("partition");
        partition.limitFit(1, 1);
        partition.hideTools();
        Derived<Figure> matrices = new RegionWork(session, showing.and(page.isEqualTo(Page.PARTITION)))
                .of(
                        region -> {
                            double width = Math.max(240, partition.getWidth() - 40);
                            return () -> ScheduleCards.partition(region, width);
                        },
                        partition.widthProperty());
        matrices.onValue(partition::show);
        Node space = space(instances);
        Node tune = new TunePane(session);
        session.document().onOpen(() -> page.set(Page.INSTANCES));
        BorderPane content = new BorderPane(null, null, null, null, families);
        page.subscribe(shown -> {
            content.setCenter(
                    switch (shown) {
                        case INSTANCES -> space;
                        case TILES -> tiles;
                        case PARTITION -> partition;
                        case TUNE -> tune;
                    });
            explainWithoutRegion(shown == Page.PARTITION ? matrices : first);
        });
        setTop(new VBox(
                Controls.bar(
                        Controls.oneOf(List.of(Page.values()), shown -> shown.title, page),
                        Controls.spring(),
                        pins(actions, work),
                        history()),
                Controls.refusal(actions.refusal())));
        setContent(content);
    }

    private Node pins(RegionPinActions actions, RegionWork work) {
        PinField tile = new PinField(
                "tile",
                "The size of a tile along each loop, outermost first, as in 1 96 8. A 1 leaves its loop untiled.",
                actions::setTile);
        PinField order = new PinField(
                "tile-order", "The loops within a tile, outermost first, as in i k j", actions::setTileOrder);
        tile.setPrefWidth(100);
        order.setPrefWidth(64);
        ObservableValue<Optional<RegionPlan>> region = session.regions().region();
        Derived<List<Integer>> planned =
                work.of(shown -> () -> shown.scheduled().tile());
        Stream.of(region, planned.value())
                .forEach(input -> input.subscribe(any -> region.getValue()
                        .map(RegionPlan::pins)
                        .ifPresent(pins -> {
                            tile.show(
                                    pins.tile(),
                                    planned.get()
                                            .filter(sizes -> !sizes.isEmpty())
                                            .map(Object::toString)
                                            .orElse("none"));
                            order.show(pins.tileOrder(), "auto");
                        })));
        ToggleButton regroup = Controls.toggle(
                "Regroup",
                region.map(
                        shown -> shown.filter(found -> found.pins().regroup()).isPresent()),
                () -> actions.pin(pins -> pins.withRegroup(!pins.regroup())));
        regroup.setId("regroup");
        regroup.setTooltip(
                Controls.tip("Allow floating-point sums and products in another order, which may round differently"));
        return Controls.group(Controls.caption("Tile"), tile, Controls.caption("Order"), order, regroup);
    }

    private Node space(InstanceModel instances) {
        RegionModel regions = session.regions();
        BooleanProperty arrows = new SimpleBooleanProperty();
        // Arrows would hide the dots of a solid.
        instances.picture().value().map(InstanceFigure::isDeep).orElse(false).subscribe(deep -> arrows.set(!deep));
        Stream.of(instances.picture().value(), regions.colour(), regions.moved(), arrows)
                .forEach(input ->
                        input.subscribe(any -> instances.picture().get().ifPresent(picture -> {
                            boolean drawn = arrows.get();
                            Grouping grouping = regions.colour().get().orElse(ScheduleCards.colourOf(picture));
                            instances.change(view -> view.withColour(grouping)
                                    .withTiles(
                                            grouping == Grouping.TILE || !InstanceFigure.isDeep(picture),
                                            regions.moved().get() && picture.isCorrected())
                                    .withArrows(RegionPicture.Basis.NEAREST, dependence -> drawn));
                        })));
        Function<Grouping, String> name = grouping -> "By " + grouping.noun();
        MenuButton colour = Controls.chooser(
                new SimpleObjectProperty<>(List.of(Grouping.values())),
                instances.view().map(view -> name.apply(view.colour())),
                name,
                grouping -> regions.colour().set(Optional.of(grouping)));
        colour.setId("colour");
        colour.setTooltip(Controls.tip("What the instances of one colour share"));
        ToggleButton moved = Controls.toggle(
                "Moved",
                regions.moved(),
                () -> regions.moved().set(!regions.moved().get()));
        moved.setId("moved");
        moved.setTooltip(
                Controls.tip("Ring the instances that tile correction moves, and trace the cycle that it breaks"));
        moved.disableProperty()
                .bind(instances
                        .picture()
                        .value()
                        .map(picture -> !picture.isCorrected())
                        .orElse(true));
        InstancePane pane = new InstancePane(session, "schedule-instances", instances);
        pane.add(colour, Controls.toggle("Arrows", arrows, () -> arrows.set(!arrows.get())), moved);
        pane.addPlayback(showing);
        return pane;
    }
}
