package ropewalk.workbench.stages;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import ropewalk.viz.control.SpaceGallery;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.SpaceFigure;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.model.Session;

/** Spaces over their common legend. */
final class Gallery extends BorderPane {
    Gallery(Session session, String id, Derived<List<Space>> spaces) {
        SpaceGallery gallery = new SpaceGallery(
                session.preferences().theme(), session.selection().rank());
        gallery.setId(id);
        Strip legend = new Strip(session);

        Runnable explain = () -> legend.show(width ->
                SpaceFigure.legend(session.plan().ranks().get(), spaces.get().orElse(List.of()), width));
        spaces.onValue(shown -> {
            gallery.show(shown);
            gallery.views().forEach(space -> {
                space.view().setOnPick(session.selection()::pick);
                space.view().highlightsProperty().bind(session.selection().highlights());
            });
            explain.run();
        });
        session.plan().ranks().subscribe(explain);
        Label failure = new Label();
        failure.getStyleClass().add("notice");
        failure.setWrapText(true);
        failure.textProperty()
                .bind(spaces.failure().map(cause -> "This cannot be drawn: " + Failures.describe(cause) + "."));
        centerProperty().bind(spaces.failure().<Node>map(cause -> failure).orElse(gallery));
        setBottom(legend);
        setMinSize(0, 0);
    }
}
