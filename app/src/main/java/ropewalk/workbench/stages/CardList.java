package ropewalk.workbench.stages;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Subject;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.Card;

/** Cards at the width of the view, which scrolls when they do not fit. */
final class CardList extends FigureView {
    private List<Card> cards = List.of();

    CardList(Session session, String id, Consumer<Subject> onPick) {
        super(session.preferences().theme());
        setId(id);
        getStyleClass().add("ruled-right");
        limitFit(1, 1);
        hideTools();
        setOnPick(onPick);
        highlightsProperty().bind(session.selection().highlights());
        Stream.of(widthProperty(), heightProperty())
                .forEach(size -> size.subscribe(() -> Platform.runLater(this::remake)));
        session.document().onOpen(this::fit);
    }

    void list(List<Card> shown) {
        cards = shown;
        remake();
    }

    /** A short list is padded below, so that it starts at the top. */
    private void remake() {
        Figure column = Card.column(cards, Math.max(180, getWidth() - 2 * MARGIN - 2));
        show(new Figure(column.width(), Math.max(column.height(), getHeight() - 2 * MARGIN - 2), column.marks()));
    }
}
