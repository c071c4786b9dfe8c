package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.cost.RunRecord;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.traffic.RunFigure;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Prompts;
import ropewalk.workbench.model.RunModel;
import ropewalk.workbench.model.Session;

/** The measurements of the last run, or why it failed. */
final class RunStage extends StagePane {
    /** The opacity of outdated results. */
    static final double FADED = 0.45;

    RunStage(Session session, Prompts prompts) {
        super(session, Phase.RUN);
        RunModel run = session.run();
        FigureView report = figureView("run-report");
        report.limitFit(1, 1.2);
        Runnable show = () -> {
            report.show(run.fault()
                    .get()
                    .map(RunFigure::failure)
                    .or(() -> run.result()
                            .get()
                            .map(result -> result.timedOnly()
                                    ? timed(result.record())
                                    : result.planned()
                                            ? RunFigure.of(result.record(), result.predicted())
                                            : RunFigure.work(result.record())))
                    .or(() -> run.journey().get().map(RunStage::journey))
                    .orElseGet(() -> Figures.paragraph(
                            run.running().get()
                                    ? "Running…"
                                    : "Press Run to see the traffic that the ranks measure beside what the plan predicts. The program"
                                            + " reads the Input panel below, and its results go to Output.",
                            Lettering.NOTE.sized(13),
                            380)));
            report.fit();
        };
        Stream.of(run.result(), run.fault(), run.running(), run.journey()).forEach(state -> state.subscribe(show));
        show.run();
        Label title = new Label();
        title.getStyleClass().add("heading");
        title.textProperty().bind(run.status().map(status -> status.isEmpty() ? "Not run yet." : status));
        Label outdated = Controls.caption("Outdated");
        outdated.setTooltip(Controls.tip("The program, its input or its plan has changed since."));
        outdated.visibleProperty().bind(run.outdated().and(run.status().isNotEmpty()));
        report.opacityProperty()
                .bind(Bindings.when(run.outdated().and(run.result().isNotEqualTo(Optional.empty())))
                        .then(FADED)
                        .otherwise(1.0));
        Button leave = Controls.button(
                "Leave", Feather.LOG_OUT, "Leave the job on the cluster, to pick it up later", run::leave);
        run.leavable().subscribe(can -> Controls.setShown(leave, can));
        StackPane pages = new StackPane(report);
        ObjectProperty<Node> page = new SimpleObjectProperty<>(report);
        HBox tabs = new HBox(
                tab("Traffic", report, page, Styles.LEFT_PILL),
                tab("Timeline", new TimelinePane(session, prompts), page, Styles.CENTER_PILL),
                tab("Scaling", new ScalingPane(session), page, Styles.RIGHT_PILL));
        tabs.setAlignment(Pos.CENTER);

        page.subscribe(shown -> pages.getChildren().setAll(shown));
        run.running().subscribe(() -> {
            if (run.journey().get().isPresent()
                    || run.fault().get().isPresent()
                    || run.leavable().get()
                    || page.get() instanceof ScalingPane) {
                page.set(report);
            }
        });
        HBox lastRun = new HBox(8, title, outdated);
        lastRun.setAlignment(Pos.CENTER_LEFT);
        lastRun.visibleProperty().bind(page.map(shown -> !(shown instanceof ScalingPane)));
        setTop(Controls.bar(tabs, lastRun, Controls.spring(), leave));
        setContent(pages);
    }

    private static Figure timed(RunRecord record) {
        return Figures.column(
                10,
                Anchor.MIDDLE,
                Figures.text(Quantities.seconds(record.ranks().get(0).seconds()), Lettering.HEADING.sized(28)),
                Figures.paragraph(
                        "Only the time is measured for threads, and for a program with its own main. For the traffic between ranks, run a kernel in Java or C.",
                        Lettering.NOTE.sized(13),
                        380));
    }

    private static Node tab(String name, Node content, ObjectProperty<Node> page, String style) {
        ToggleButton tab = Controls.toggle(name, page.isEqualTo(content), () -> page.set(content));
        tab.setId("show-" + name.toLowerCase(Locale.ROOT));
        tab.getStyleClass().add(style);
        return tab;
    }

    private static Figure journey(RunModel.Journey journey) {
        List<Figure> steps = journey.stages().stream()
                .map(stage -> {
                    int order = stage.compareTo(journey.latest().stage());
                    Ink ink = order < 0 ? Role.GOOD : order == 0 ? Role.ACCENT : Role.MUTED;
                    return Figures.card(
                            Figures.text(stage.name().toLowerCase(Locale.ROOT), Lettering.HEADING.in(ink)),
                            8,
                            Pen.fill(ink.tint()).outlined(order == 0 ? ink : Role.RULE, 1));
                })
                .toList();
        return Figures.column(
                16,
                Anchor.MIDDLE,
                Figures.row(8, Anchor.MIDDLE, steps),
                Figures.paragraph(journey.latest().text(), Lettering.BODY, 480));
    }
}
