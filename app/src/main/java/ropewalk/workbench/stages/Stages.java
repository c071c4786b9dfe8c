package ropewalk.workbench.stages;

import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;

/** Shows the current stage, dimmed while the source has errors. */
public final class Stages extends StackPane {
    public Stages(Session session) {
        Label banner = new Label("The source has errors. This is the last version that had none.");
        banner.getStyleClass().add("stale-banner");
        banner.setMouseTransparent(true);
        banner.visibleProperty().bind(session.program().stale());
        session.program()
                .stale()
                .subscribe(stale -> pseudoClassStateChanged(PseudoClass.getPseudoClass("stale"), stale));
        getStyleClass().add("stages");
        getStylesheets().add(Stages.class.getResource("stages.css").toExternalForm());
        StackPane stages = new StackPane(
                new OverviewStage(session),
                new If1Stage(session),
                Withheld.during(session, Phase.ALIGN, new AlignStage(session)),
                new DecomposeStage(session),
                new MapStage(session),
                new CodeStage(session),
                new RunStage(session));
        getChildren().addAll(new BorderPane(stages, null, null, new SelectionBar(session.selection()), null), banner);
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                session.selection().deselect();
            }
        });
    }
}
