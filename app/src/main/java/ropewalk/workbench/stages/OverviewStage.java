package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.nest.Nest;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.space.Space;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.PictureModel;
import ropewalk.workbench.model.PlannedNest;
import ropewalk.workbench.model.Session;

/** What the program's nests are, and a first picture of how the selected one is spread. */
final class OverviewStage extends StagePane {
    OverviewStage(Session session) {
        super(session, Phase.SOURCE);
        Derived<List<Space>> spaces = new PictureModel(session, showing).spaces(array -> true);
        Label title = new Label();
        title.getStyleClass().add("heading");
        title.textProperty()
                .bind(session.program()
                        .nest()
                        .map(nest -> nest.map(shown -> "Nest " + shown.id() + ", line "
                                        + shown.span().line())
                                .orElse("")));
        Button onwards = Controls.button(
                "Change the plan",
                Feather.GIT_BRANCH,
                Phase.DECOMPOSE.purpose(),
                () -> session.selection().phase().set(Phase.DECOMPOSE));
        onwards.getStyleClass().addAll(Styles.FLAT, Styles.ACCENT);
        setTop(Controls.bar(title, Controls.spring(), onwards));
        Strip words = new Strip(session);
        session.plan()
                .nest()
                .subscribe(nest -> words.show(width -> nest.map(
                                shown -> Figures.paragraph(describe(shown), Lettering.BODY.sized(13.5), width - 30))
                        .orElse(Figure.EMPTY)));
        setContent(new BorderPane(new Gallery(session, "overview-spaces", spaces), words, null, null, null));
        explainWithoutNest(spaces);
    }

    private static String describe(PlannedNest shown) {
        Nest nest = shown.nest();
        String reads = nest.arrays().isEmpty()
                ? "no array"
                : nest.arrays().stream().map(nest::nameOf).collect(Collectors.joining(", "));
        return "It loops over " + String.join(", ", nest.iterators()) + " and reads " + reads + ". The plan is "
                + shown.summary()
                + ". Each iteration has the colour of the rank that runs it, and each element that of its owner.";
    }
}
