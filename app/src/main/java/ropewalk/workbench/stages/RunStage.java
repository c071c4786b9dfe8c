package ropewalk.workbench.stages;

import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Label;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.traffic.RunFigure;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.RunModel;
import ropewalk.workbench.model.Session;

/** The measurements of the last run, or why it failed. */
final class RunStage extends StagePane {
    RunStage(Session session) {
        super(session, Phase.RUN);
        RunModel run = session.run();
        FigureView report = figureView("run-report");
        report.limitFit(1, 1.2);
        Runnable show = () -> {
            report.show(run.fault()
                    .get()
                    .map(RunFigure::failure)
                    .or(() -> run.result().get().map(result -> RunFigure.of(result.record(), result.predicted())))
                    .orElseGet(() -> Figures.paragraph(
                            run.running().get()
                                    ? "Running…"
                                    : "Press Run to see the traffic that the ranks measure beside what the plan predicts. The program"
                                            + " reads the Input panel below, and its results go to Output.",
                            Lettering.NOTE.sized(13),
                            380)));
            report.fit();
        };
        Stream.of(run.result(), run.fault(), run.running()).forEach(state -> state.subscribe(show));
        show.run();
        Label title = new Label();
        title.getStyleClass().add("heading");
        title.textProperty().bind(run.status().map(status -> status.isEmpty() ? "Not run yet." : status));
        Label outdated = Controls.caption("The program, its input or its plan has changed since.");
        outdated.visibleProperty().bind(run.outdated().and(run.status().isNotEmpty()));
        report.opacityProperty()
                .bind(Bindings.when(run.outdated().and(run.result().isNotEqualTo(Optional.empty())))
                        .then(0.45)
                        .otherwise(1.0));
        setTop(Controls.bar(title, outdated));
        setContent(report);
    }
}
