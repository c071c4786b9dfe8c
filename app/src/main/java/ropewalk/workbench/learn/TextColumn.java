package ropewalk.workbench.learn;

import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/** A column of text that scrolls. */
final class TextColumn extends ScrollPane {
    private final VBox column = Typesetter.styled(new VBox(), "column");

    TextColumn(Node... contents) {
        setContent(column);
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        show(contents);
    }

    void show(Node... contents) {
        column.getChildren().setAll(contents);
        setVvalue(0);
    }

    /** Scrolls down, if need be, until the end of one of the contents is seen. */
    void bringIntoSight(Node content) {
        applyCss();
        layout();
        Bounds place = content.getBoundsInParent();
        double visible = getViewportBounds().getHeight();
        double hidden = column.getHeight() - visible;
        if (hidden > 0) {
            setVvalue(Math.max(getVvalue(), Math.min(1, (place.getMaxY() + column.getSpacing() - visible) / hidden)));
        }
    }
}
