package ropewalk.workbench.stages;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;

/** Puts a notice in the place of a stage that would give an assignment's answers away. */
final class Withheld {
    private Withheld() {}

    static Node during(Session session, Phase phase, Node stage) {
        ObservableValue<Boolean> hidden = session.plan().answersHidden();
        Label notice = new Label("In an assignment this is yours to work out. Enter your plan in Decompose.");
        notice.setId("withheld");
        notice.getStyleClass().add("notice");
        notice.setWrapText(true);
        notice.visibleProperty().bind(hidden);
        StackPane covered = new StackPane(stage);
        covered.visibleProperty().bind(hidden.map(on -> !on));
        StackPane both = new StackPane(covered, notice);
        both.visibleProperty().bind(session.selection().phase().isEqualTo(phase));
        both.managedProperty().bind(both.visibleProperty());
        return both;
    }
}
