package ropewalk.workbench;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.stage.Screen;
import javafx.stage.Stage;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Preferences;
import ropewalk.workbench.model.Session;

/** The size of the window and of its parts, as the user last left them. */
final class Arrangement {
    static final double LEAST_WIDTH = 1000;
    static final double LEAST_HEIGHT = 600;

    private final Preferences preferences;
    private final ObservableValue<Boolean> atSource;
    private final BooleanProperty sidebarShown = new SimpleBooleanProperty();

    /** The Source stage has one arrangement, and the other stages and lessons another, at first without the sidebar. */
    Arrangement(Session session) {
        preferences = session.preferences();
        atSource = session.course()
                .isOpen()
                .flatMap(learning -> session.selection().phase().map(phase -> phase == Phase.SOURCE && !learning));
        atSource.subscribe(source -> sidebarShown.set(preferences.flag(key("sidebar"), source)));
        sidebarShown.addListener((property, before, now) -> preferences.setFlag(key("sidebar"), now));
    }

    BooleanProperty sidebarShown() {
        return sidebarShown;
    }

    void keepDivider(SplitPane split) {
        atSource.subscribe(source ->
                split.setDividerPositions(preferences.number(key("divider"), source ? 0.61 : 0.356, 0.1, 0.9)));
        // The divider also moves when the window is squeezed, which is not the user's wish.
        split.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            if (!event.isStillSincePress()) {
                preferences.setNumber(key("divider"), split.getDividerPositions()[0]);
            }
        });
    }

    /** Gives the window a scene that fits on the screen. */
    Scene sceneFor(Stage stage, Parent root) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(
                root,
                preferences.number("window.width", 1366, LEAST_WIDTH, Math.max(LEAST_WIDTH, screen.getWidth())),
                preferences.number("window.height", 768, LEAST_HEIGHT, Math.max(LEAST_HEIGHT, screen.getHeight())));
        stage.setScene(scene);
        stage.setMinWidth(LEAST_WIDTH);
        stage.setMinHeight(LEAST_HEIGHT);
        stage.setMaximized(preferences.flag("window.maximised", false));
        return scene;
    }

    void noteSizeOf(Stage stage) {
        preferences.setFlag("window.maximised", stage.isMaximized());
        if (!stage.isMaximized() && !stage.isFullScreen()) {
            preferences.setNumber("window.width", stage.getScene().getWidth());
            preferences.setNumber("window.height", stage.getScene().getHeight());
        }
    }

    private String key(String part) {
        return (atSource.getValue() ? "source." : "stages.") + part;
    }
}
