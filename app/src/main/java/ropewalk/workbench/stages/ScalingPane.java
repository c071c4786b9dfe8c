package ropewalk.workbench.stages;

import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.scale.Scaling;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.trace.ScalingFigure;
import ropewalk.workbench.model.PlanModel;
import ropewalk.workbench.model.ScalingModel;
import ropewalk.workbench.model.Session;

/** Starts a scaling run, and plots its speed-up as the points arrive. */
final class ScalingPane extends BorderPane {
    ScalingPane(Session session) {
        ScalingModel model = session.run().scaling();
        FigureView plot = new FigureView(session.preferences().theme());
        plot.setId("speed-up");
        Runnable draw = () -> plot.show(Figures.column(
                10,
                Anchor.START,
                model.curve()
                        .get()
                        .map(ScalingPane::figure)
                        .orElseGet(() -> Figures.paragraph(
                                "Measure runs the program on each number of ranks, and plots its speed-up beside the prediction.",
                                Lettering.NOTE.sized(13),
                                380)),
                Figures.paragraph(model.problem().get(), Lettering.BODY.in(Role.BAD), 380)));
        Stream.<ObservableValue<?>>of(model.curve(), model.problem()).forEach(state -> state.subscribe(draw));
        draw.run();
        TextField counts = new TextField();
        counts.setPrefColumnCount(8);
        counts.textProperty().bindBidirectional(model.counts());
        SizeField size = new SizeField(
                "scaling-size", "at", session.plan().sizeNames(), model.sizes(), PlanModel.LARGEST_COSTED);
        size.disableProperty().bind(model.generated().not());
        Button start = Controls.button("Measure", Feather.TRENDING_UP, "Start the scaling run", model::start);
        start.setId("measure");
        start.disableProperty().bind(session.run().busy());
        ProgressBar progress = new ProgressBar();
        progress.progressProperty().bind(model.progress());
        Button cancel = Controls.button("Cancel", Feather.SQUARE, "Stop, and keep the points so far", model::stop);
        Stream.of(progress, cancel).forEach(node -> node.visibleProperty().bind(model.running()));
        Label status = new Label();
        status.textProperty().bind(model.status());
        BooleanBinding outdated = model.outdated().and(model.curve().isNotEqualTo(Optional.empty()));
        plot.opacityProperty().bind(Bindings.when(outdated).then(RunStage.FADED).otherwise(1.0));
        Label warning = Controls.caption("Outdated: the program, its input or its plan has changed.");
        warning.setId("scaling-outdated");
        outdated.subscribe(shown -> Controls.setShown(warning, shown));

        HBox choices = Controls.bar(
                Controls.caption("Ranks"),
                counts,
                Controls.caption("Repeats"),
                Controls.spinner(model.repeats(), 1, 99),
                Controls.either("Input", "Generated", model.generated()),
                size);
        HBox actions = Controls.bar(start, status, warning, Controls.spring(), progress, cancel);
        actions.getStyleClass().add("lower");
        setTop(choices);
        setCenter(plot);
        setBottom(actions);
    }

    private static Figure figure(ScalingModel.Curve curve) {
        Scaling scaling = curve.scaling();
        Figure plot = ScalingFigure.of(
                scaling.points().stream()
                        .map(point -> new ScalingFigure.Row(
                                point.ranks(), point.seconds(), scaling.speedUp(point), scaling.modelSpeedUp(point)))
                        .toList(),
                curve.mostRanks());
        return Figures.column(8, Anchor.START, plot, Figures.paragraph(curve.caption(), Lettering.NOTE, plot.width()));
    }
}
