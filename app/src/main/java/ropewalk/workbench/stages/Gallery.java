package ropewalk.workbench.stages;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import ropewalk.viz.control.SpaceGallery;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.SpaceFigure;
import ropewalk.viz.space.Staging;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.model.PlaybackModel;
import ropewalk.workbench.model.Session;

/** Spaces over their common legend and controls. */
final class Gallery extends BorderPane {
    Gallery(Session session, String id, Derived<List<Space>> spaces) {
        SpaceGallery gallery = new SpaceGallery(session.preferences().theme(), session.selection()::pick);
        gallery.setId(id);
        Strip legend = new Strip(session);
        PlaybackModel playback = new PlaybackModel(session, spaces);

        Runnable explain = () -> legend.show(width -> SpaceFigure.legend(
                session.plan().ranks().get(),
                spaces.get().orElse(List.of()),
                playback.current().isPresent() ? SpaceFigure.playbackKeys() : List.of(),
                width));
        Runnable highlight = () -> {
            Map<Subject, Emphasis> marks = new HashMap<>();
            playback.current().ifPresent(now -> marks.putAll(now.highlights().marks()));
            marks.putAll(session.selection().highlights().get().marks());
            gallery.highlight(new Highlights(marks, List.of(), ""));
        };
        spaces.onValue(shown -> {
            gallery.show(shown);
            explain.run();
        });
        playback.moment().value().addListener((property, before, now) -> {
            gallery.holdBack(playback.current()
                    .map(moment -> moment.playback().pendingAfter(moment.step()))
                    .orElse(Staging.PLAIN.pending()));
            highlight.run();
            explain.run();
        });
        session.selection().highlights().subscribe(any -> highlight.run());
        session.selection().rank().subscribe(gallery::focusOn);
        session.plan().ranks().subscribe(explain);
        Label failure = new Label();
        failure.getStyleClass().add("notice");
        failure.setWrapText(true);
        failure.textProperty()
                .bind(spaces.failure().map(cause -> "This cannot be drawn: " + Failures.describe(cause) + "."));
        centerProperty().bind(spaces.failure().<Node>map(cause -> failure).orElse(gallery));
        setBottom(new VBox(legend, new SpaceBar(session, gallery, spaces, playback)));
        getStylesheets()
                .add(Objects.requireNonNull(Gallery.class.getResource("spaces.css"))
                        .toExternalForm());
        setMinSize(0, 0);
    }
}
