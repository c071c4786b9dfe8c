package ropewalk.workbench.stages;

import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figure;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.PictureModel;
import ropewalk.workbench.model.PlannedNest;
import ropewalk.workbench.model.Request;
import ropewalk.workbench.model.Session;

/** The mapping and its traffic beside every array, or two plans side by side. */
final class MapStage extends StagePane {
    MapStage(Session session) {
        super(session, Phase.MAP);
        BooleanProperty comparing = new SimpleBooleanProperty();
        ObjectProperty<Optional<Request>> kept = new SimpleObjectProperty<>(Optional.empty());
        session.document().onOpen(() -> kept.set(Optional.empty()));
        PictureModel pictures = new PictureModel(session, showing.and(comparing.not()));
        Derived<Figure> mapping = pictures.mapping();
        Derived<Figure> comparison = new PictureModel(session, showing.and(comparing)).comparison(kept);

        FigureView side = figureView("mapping-figure");
        side.limitFit(1, 1.15);
        side.hideTools();
        side.setPrefWidth(320);
        side.getStyleClass().add("ruled-left");
        mapping.onValue(side::show);
        Node single = new BorderPane(
                new Gallery(session, "map-spaces", pictures.spaces(array -> true)), null, side, null, null);
        FigureView both = figureView("comparison");
        comparison.onValue(both::show);
        single.visibleProperty().bind(comparing.not());
        both.visibleProperty().bind(comparing);

        Label summary = Controls.caption("");
        summary.setMinWidth(0);
        summary.textProperty()
                .bind(Bindings.when(comparing)
                        .then("Change the plan in Decompose, or the number of ranks.")
                        .otherwise(Bindings.createStringBinding(
                                () -> session.plan()
                                        .nest()
                                        .getValue()
                                        .map(PlannedNest::summary)
                                        .orElse(""),
                                session.plan().nest())));
        Button keep = Controls.button(
                "Keep this plan",
                Feather.BOOKMARK,
                "Keep the present choices and number of ranks, to compare later ones with",
                () -> {
                    kept.set(session.plan().planned().get().map(Request.Planned::request));
                    comparing.set(true);
                });
        setTop(Controls.bar(Controls.either("This plan", "Compare", comparing), summary, Controls.spring(), keep));
        setContent(new StackPane(single, both));
        comparing.subscribe(compared -> explainWithoutNest(compared ? comparison : mapping));
    }
}
