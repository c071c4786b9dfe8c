package ropewalk.workbench.stages;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.trace.TimelineFigure;
import ropewalk.workbench.model.Prompts;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.TimelineModel;

/** The timeline of the last run. Zooming and dragging act on time alone. */
final class TimelinePane extends BorderPane {
    private static final double ZOOM = 2;

    TimelinePane(Session session, Prompts prompts) {
        TimelineModel model = new TimelineModel(session);
        CheckBox traced = new CheckBox("Trace runs");
        traced.selectedProperty().bindBidirectional(session.run().traced());
        Node out = Controls.button("", Feather.ZOOM_OUT, "Zoom out", () -> model.zoom(1 / ZOOM, 0.5));
        out.setId("timeline-out");
        Node in = Controls.button("", Feather.ZOOM_IN, "Zoom in (or Ctrl and scroll)", () -> model.zoom(ZOOM, 0.5));
        in.setId("timeline-in");
        List<Node> tools = List.of(
                out,
                in,
                Controls.button("", Feather.MAXIMIZE, "Show the whole run", model::showAll),
                Controls.button(
                        "Save trace…",
                        Feather.DOWNLOAD,
                        "Save a Chrome trace, for Perfetto",
                        () -> model.saveTrace(prompts)));
        tools.forEach(tool -> tool.disableProperty().bind(model.timeline().map(Optional::isEmpty)));
        HBox bar = Controls.bar(traced, Controls.spring());
        bar.getChildren().addAll(tools);
        bar.getStyleClass().add("lower");
        setCenter(new Lanes(session, model));
        setBottom(bar);
    }

    private static final class Lanes extends FigureView {
        private final TimelineModel model;

        Lanes(Session session, TimelineModel model) {
            super(session.preferences().theme());
            this.model = model;
            setId("timeline");
            hideTools();
            limitFit(1, 1);
            setOnPick(model::pick);
            Runnable draw = () -> show(model.timeline()
                    .getValue()
                    .map(timeline -> TimelineFigure.of(
                            timeline,
                            model.window().get(),
                            session.selection().highlights().get(),
                            room(),
                            getHeight() - 2 * MARGIN))
                    .orElseGet(() -> Figures.paragraph(
                            "After a traced run, this shows when each rank computed, sent and waited.",
                            Lettering.NOTE.sized(13),
                            380)));
            Stream.<ObservableValue<?>>of(
                            model.timeline(),
                            model.window(),
                            session.selection().highlights(),
                            widthProperty(),
                            heightProperty())
                    .forEach(input -> input.addListener((property, before, now) -> draw.run()));
            addEventFilter(ScrollEvent.SCROLL, event -> {
                if (event.isShortcutDown()) {
                    model.zoom(
                            Math.pow(ZOOM, event.getDeltaY() / 80),
                            TimelineFigure.shareAt(event.getX() - MARGIN, room()));
                    event.consume();
                }
            });
        }

        @Override
        protected void drag(double dx, double dy, boolean shift) {
            model.pan(-dx / TimelineFigure.plotWidth(room()));
            if (figure().height() > getHeight()) {
                super.drag(0, dy, shift);
            }
        }

        private double room() {
            return getWidth() - 2 * MARGIN - 2;
        }
    }
}
