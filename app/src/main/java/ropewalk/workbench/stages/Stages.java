package ropewalk.workbench.stages;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Prompts;
import ropewalk.workbench.model.Session;

/** Shows the current stage, dimmed while the source has errors. */
public final class Stages extends StackPane {
    public Stages(Session session, Prompts prompts) {
        Label banner = new Label("The source has errors. This is the last version that had none.");
        banner.getStyleClass().add("stale-banner");
        banner.setMouseTransparent(true);
        banner.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
        banner.visibleProperty().bind(session.program().stale());
        session.program()
                .stale()
                .subscribe(stale -> pseudoClassStateChanged(PseudoClass.getPseudoClass("stale"), stale));
        getStyleClass().add("stages");
        getStylesheets().add(Stages.class.getResource("stages.css").toExternalForm());
        Map<Phase, Node> all = Map.of(
                Phase.SOURCE,
                new OverviewStage(session),
                Phase.IF1,
                new If1Stage(session),
                Phase.ALIGN,
                Withheld.during(session, Phase.ALIGN, new AlignStage(session)),
                Phase.DECOMPOSE,
                new DecomposeStage(session),
                Phase.MAP,
                new MapStage(session),
                Phase.CODE,
                new CodeStage(session),
                Phase.RUN,
                new RunStage(session, prompts));
        StackPane own = new StackPane();
        StackPane imperative = new StackPane();
        StackPane stages = new StackPane(own, imperative);
        Map<Phase, Node> made = new EnumMap<>(Phase.class);
        // Styling is most of the cost of opening the window, so a stage joins it only when it is first shown.
        Runnable turn = () -> {
            Phase phase = session.selection().phase().get();
            boolean regions = session.document().imperative().getValue();
            own.setVisible(!regions);
            imperative.setVisible(regions);
            if (phase == Phase.CODE || phase == Phase.RUN) {
                join(stages, Objects.requireNonNull(all.get(phase)));
            } else if (Phase.of(regions).contains(phase)) {
                join(
                        regions ? imperative : own,
                        regions
                                ? made.computeIfAbsent(phase, any -> ofRegions(session, phase))
                                : Objects.requireNonNull(all.get(phase)));
            }
        };
        session.selection().phase().subscribe(turn);
        session.document().imperative().subscribe(any -> turn.run());
        // The banner takes the selection's line, so it covers no figure and moves none.
        Node footer = new StackPane(new SelectionBar(session.selection()), banner);
        getChildren().add(new BorderPane(stages, null, null, footer, null));
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                session.selection().deselect();
            }
        });
    }

    private static void join(StackPane parent, Node stage) {
        if (!parent.getChildren().contains(stage)) {
            parent.getChildren().add(stage);
        }
    }

    private static Node ofRegions(Session session, Phase phase) {
        return switch (phase) {
            case FLOW -> new FlowStage(session);
            case DEPENDENCES -> new DependenceStage(session);
            case TRANSFORM -> new TransformStage(session);
            case SCHEDULE -> new ScheduleStage(session);
            case DECOMPOSE, MAP -> new SpreadStage(session, phase);
            default -> new LoopsStage(session);
        };
    }
}
