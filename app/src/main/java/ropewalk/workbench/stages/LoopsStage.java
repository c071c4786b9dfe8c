package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.instances.RegionPicture;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;
import ropewalk.workbench.editor.VerdictSign;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Judged;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.Card;
import ropewalk.workbench.regions.InstanceModel;
import ropewalk.workbench.regions.RegionWork;

/** The verdict on each loop of an imperative program, beside the selected region's instances. */
final class LoopsStage extends StagePane {
    LoopsStage(Session session) {
        super(session, Phase.SOURCE);
        setId("loops-stage");
        Derived<Judged> judged = session.regions().judged();
        InstanceModel instances = new InstanceModel(new RegionWork(session, showing), RegionPicture::asWritten);
        CardList verdicts = cardList("verdicts", session.selection()::pick);
        judged.value()
                .subscribe(
                        any -> verdicts.list(judged.get().map(LoopsStage::cards).orElse(List.of())));
        session.regions()
                .region()
                .subscribe(region -> region.stream()
                        .flatMap(shown -> shown.scop().loops().stream())
                        .findFirst()
                        .ifPresent(loop -> verdicts.keepInSight(new Subject.Code(Judged.heading(loop.source())))));
        Label title = new Label();
        title.getStyleClass().add("heading");
        title.textProperty()
                .bind(judged.value()
                        .map(now -> now.steps() == 0
                                ? "The loops as they are written"
                                : "The loops after " + Quantities.count(now.steps(), "transformation")));
        Button onwards = Controls.button(
                "Find a schedule",
                Feather.GIT_BRANCH,
                Phase.SCHEDULE.purpose(),
                () -> session.selection().phase().set(Phase.SCHEDULE));
        onwards.getStyleClass().addAll(Styles.FLAT, Styles.ACCENT);
        setTop(Controls.bar(title, Controls.spring(), onwards));

        Label none = new Label(NO_REGION);
        none.getStyleClass().add("notice");
        none.setWrapText(true);
        Node picture = new InstancePane(session, "loop-instances", instances);
        BorderPane content = new BorderPane(null, null, null, null, verdicts);
        content.centerProperty().bind(session.regions().region().map(region -> region.isPresent() ? picture : none));
        // Beside the sidebar there is room for the picture only under the list.
        widthProperty().map(width -> width.doubleValue() < 620).subscribe(narrow -> {
            verdicts.getStyleClass().removeAll("ruled-right", "ruled-below");
            verdicts.getStyleClass().add(narrow ? "ruled-below" : "ruled-right");
            content.setLeft(null);
            content.setTop(narrow ? verdicts : null);
            content.setLeft(narrow ? null : verdicts);
        });
        verdicts.prefHeightProperty().bind(heightProperty().multiply(0.3));
        setContent(content);
        explain(judged, () -> "");
    }

    private static List<Card> cards(Judged judged) {
        return judged.program().verdicts().stream()
                .map(verdict -> {
                    VerdictSign sign = VerdictSign.of(verdict);
                    return Card.of(
                                    "Line " + verdict.loop().span().line() + ": " + sign.words(),
                                    sign.ink(),
                                    VerdictSign.sentence(verdict))
                            .standingFor(new Subject.Code(Judged.heading(verdict.loop())));
                })
                .toList();
    }
}
