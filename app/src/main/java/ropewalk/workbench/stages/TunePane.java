package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.tune.Tuning;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.loops.HeatMap;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.TuneModel;

/** The controls, the progress and the heat map of a search for tile sizes. */
final class TunePane extends BorderPane {
    TunePane(Session session) {
        TuneModel model = new TuneModel(session);
        FigureView map = new FigureView(session.preferences().theme());
        map.setId("heat-map");
        map.limitFit(0, 1.2);
        map.hideTools();
        map.setOnPick(subject -> model.save(((HeatMap.Tile) subject).sizes()));
        model.tuning().subscribe(now -> map.show(TuneModel.figure(now)));

        Button start = Controls.button("Tune", Feather.PLAY, "Search for the fastest tile sizes", model::start);
        start.setId("tune");
        start.disableProperty().bind(model.running().or(session.run().busy()));
        Button stop = Controls.button("Stop", Feather.SQUARE, "Stop, and keep the trials so far", model::stop);
        stop.setId("stop-tuning");
        stop.disableProperty().bind(model.running().not());
        Button save = Controls.button(
                "Use best",
                Feather.CHECK,
                "Put the best sizes in the plan. A click on a cell puts that cell's there.",
                model::save);
        save.setId("use-best");
        save.disableProperty().bind(model.tuning().map(now -> now.best().isEmpty()));
        PinField size = new PinField(
                "tuning-size",
                "The value of every size while it is timed. Empty takes those that the file calls it with, or ones that give it real work.",
                model::setSize);
        size.setPrefWidth(64);
        model.size().subscribe(now -> size.show(now.orElse(null), "auto"));
        FlowPane controls = new FlowPane(
                start,
                Controls.caption("for"),
                Controls.spinner(model.seconds(), 1, TuneModel.LONGEST_SECONDS),
                Controls.caption("s, at size"),
                size,
                stop,
                save);
        controls.getStyleClass().add("instance-bar");
        ProgressBar progress = new ProgressBar();
        progress.progressProperty().bind(model.tuning().map(Tuning::progress));
        progress.visibleProperty().bind(model.running());
        progress.setMaxWidth(Double.MAX_VALUE);
        progress.getStyleClass().add(Styles.SMALL);
        Label status = new Label();
        status.setId("tuning");
        status.getStyleClass().add("verdict");
        status.setWrapText(true);
        status.textProperty().bind(model.status());
        VBox above = new VBox(controls, progress, status);
        above.setMinWidth(0);
        setTop(above);
        setCenter(map);
        setMinSize(0, 0);
    }
}
