package ropewalk.workbench.stages;

import java.util.function.DoubleFunction;
import javafx.application.Platform;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figure;
import ropewalk.workbench.model.Session;

/** A figure at its natural size, made for the width at hand, that takes the height it needs. */
final class Strip extends FigureView {
    private DoubleFunction<Figure> maker = width -> Figure.EMPTY;

    Strip(Session session) {
        super(session.preferences().theme());
        getStyleClass().add("strip");
        limitFit(1, 1);
        hideTools();
        setOnPick(session.selection()::pick);
        highlightsProperty().bind(session.selection().highlights());
        widthProperty().addListener((property, before, now) -> Platform.runLater(this::remake));
    }

    void show(DoubleFunction<Figure> forWidth) {
        maker = forWidth;
        remake();
    }

    private void remake() {
        show(maker.apply(Math.max(200, getWidth() - 2 * MARGIN)));
        setPrefHeight(figure().height() + 2 * MARGIN);
        fit();
    }
}
