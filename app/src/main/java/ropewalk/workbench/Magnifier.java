package ropewalk.workbench;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;

/** Holds the whole window's contents, and for a presentation enlarges them as far as leaves room for every part. */
final class Magnifier extends Region {
    private static final double LEAST_WIDTH = 1000;
    private static final double LEAST_HEIGHT = 580;
    private static final double LEAST_ENLARGEMENT = 1.25;

    private final Region contents;
    private final Scale scale = new Scale();
    private final BooleanProperty presenting = new SimpleBooleanProperty();

    Magnifier(Region contents) {
        this.contents = contents;
        contents.getTransforms().add(scale);
        getChildren().add(contents);
        presenting.addListener((property, before, now) -> {
            pseudoClassStateChanged(PseudoClass.getPseudoClass("presenting"), now);
            requestLayout();
        });
    }

    BooleanProperty presenting() {
        return presenting;
    }

    @Override
    protected void layoutChildren() {
        double room = Math.min(getWidth() / LEAST_WIDTH, getHeight() / LEAST_HEIGHT);
        double factor = presenting.get() ? Math.max(LEAST_ENLARGEMENT, Math.floor(room * 4) / 4) : 1;
        scale.setX(factor);
        scale.setY(factor);
        contents.resize(Math.ceil(getWidth() / factor), Math.ceil(getHeight() / factor));
    }
}
