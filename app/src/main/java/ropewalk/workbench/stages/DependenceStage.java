package ropewalk.workbench.stages;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import ropewalk.dependence.Dependence;
import ropewalk.instances.RegionPicture;
import ropewalk.instances.RegionPicture.Basis;
import ropewalk.scop.ScopLoop;
import ropewalk.viz.control.FigureView;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.PlanModel;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.Card;
import ropewalk.workbench.regions.DependenceModel;
import ropewalk.workbench.regions.InstanceModel;
import ropewalk.workbench.regions.RegionWork;

/** A region's dependences as a table beside its instances or its reduced graph, or its array regions. */
final class DependenceStage extends StagePane {
    private enum Page {
        INSTANCES("Instances"),
        GRAPH("Graph"),
        REGIONS("Array regions");

        private final String title;

        Page(String title) {
            this.title = title;
        }
    }

    DependenceStage(Session session) {
        super(session, Phase.DEPENDENCES);
        ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.INSTANCES);
        RegionWork work = new RegionWork(session, showing);
        DependenceModel model = new DependenceModel(work);
        InstanceModel instances = new InstanceModel(work, RegionPicture::asWritten);
        model.filter(instances);
        FigureView graph = figureView("reduced-graph");
        graph.limitFit(0.6, 1.2);
        FigureView pictures = figureView("array-regions");
        pictures.limitFit(1, 1);
        pictures.hideTools();
        Derived<List<Card>> table = model.table();
        Derived<DependenceModel.Regions> regions = model.regions(
                showing.and(page.isEqualTo(Page.REGIONS)),
                pictures.widthProperty().map(width -> Math.max(240, width.doubleValue() - 40)));
        model.graph().onlyWhile(showing.and(page.isEqualTo(Page.GRAPH))).onValue(graph::show);
        regions.onValue(found -> pictures.show(found.pictures()));
        CardList list = cardList("dependences", session.selection()::pick);
        Stream.of(page, table.value(), regions.value())
                .forEach(input -> input.subscribe(any -> list.list(
                        (page.get() == Page.REGIONS ? regions.get().map(DependenceModel.Regions::sets) : table.get())
                                .orElse(List.of()))));

        Node space = new InstancePane(session, "dependence-instances", instances);
        BorderPane content = new BorderPane(null, null, null, null, list);
        Node filters = filters(model);
        Node part = part(model);
        session.document().onOpen(() -> page.set(Page.INSTANCES));
        page.subscribe(shown -> {
            content.setCenter(
                    switch (shown) {
                        case INSTANCES -> space;
                        case GRAPH -> graph;
                        case REGIONS -> pictures;
                    });
            Controls.setShown(list, shown != Page.GRAPH);
            Controls.setShown(filters, shown != Page.REGIONS);
            Controls.setShown(part, shown == Page.REGIONS);
            list.fit();
            explainWithoutRegion(shown == Page.REGIONS ? regions : table);
        });
        setTop(Controls.bar(
                Controls.oneOf(List.of(Page.values()), shown -> shown.title, page), Controls.spring(), filters, part));
        setContent(content);
    }

    private static Node filters(DependenceModel model) {
        MenuButton basis = Controls.chooser(
                new SimpleObjectProperty<>(List.of(Basis.values())),
                model.basis().map(DependenceStage::titleOf),
                DependenceStage::titleOf,
                model.basis()::set);
        basis.setId("basis");
        basis.setTooltip(
                Controls.tip(
                        "Nearest: each access is tied to the writes just before and after it, which implies the rest. Memory-based: every pair that touches one element. Value-based: from the last write to each read."));
        return Controls.group(
                basis,
                Controls.joined(Stream.of(Dependence.Kind.values())
                        .map(kind -> {
                            ToggleButton button = Controls.toggle(
                                    kind.name().toLowerCase(Locale.ROOT),
                                    model.kinds().map(kinds -> kinds.contains(kind)),
                                    () -> model.toggle(kind));
                            button.setId("kind-" + button.getText());
                            button.setTooltip(Controls.tip(
                                    switch (kind) {
                                        case FLOW -> "A write, then a read";
                                        case ANTI -> "A read, then a write";
                                        case OUTPUT -> "A write, then another";
                                    }));
                            return button;
                        })
                        .toArray(ToggleButton[]::new)));
    }

    private Node part(DependenceModel model) {
        Function<Optional<ScopLoop>, String> name = loop -> loop.map(found -> "One iteration of " + found.name()
                        + ", line " + found.source().span().line())
                .orElse("The whole region");
        MenuButton part = Controls.chooser(
                session.regions()
                        .region()
                        .map(region -> Stream.concat(
                                        Stream.of(Optional.<ScopLoop>empty()),
                                        region.stream()
                                                .flatMap(shown -> shown.scop().loops().stream())
                                                .map(Optional::of))
                                .toList()),
                model.loop().map(name),
                name,
                model.loop()::set);
        part.setId("part");
        Label counters = Controls.caption("");
        counters.textProperty()
                .bind(model.loop()
                        .map(loop -> loop.map(found ->
                                        String.join(", ", found.iterations().dimensions()) + " =")
                                .orElse("")));
        Node at = Controls.group(counters, Controls.spinner(model.counter(), 0, PlanModel.LARGEST_PICTURE));
        model.loop().subscribe(loop -> Controls.setShown(at, loop.isPresent()));
        return Controls.group(part, at);
    }

    private static String titleOf(Basis basis) {
        return switch (basis) {
            case NEAREST -> "Nearest";
            case MEMORY -> "Memory-based";
            case VALUE -> "Value-based";
        };
    }
}
