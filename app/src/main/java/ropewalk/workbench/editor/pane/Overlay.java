package ropewalk.workbench.editor.pane;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Bounds;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;
import ropewalk.sisal.assist.Completion;
import ropewalk.workbench.assist.Assistant;
import ropewalk.workbench.assist.Completer;

/** What floats over the text: the list of completions, and the card that explains a place. */
final class Overlay extends Pane {
    private static final double ROW_HEIGHT = 22;
    private static final int MOST_ROWS = 8;
    private static final double WIDEST = 440;

    private final Supplier<CodeArea> area;
    private final ListView<Completion.Proposal> list = new ListView<>();
    private final VBox card = new VBox();
    private int listAt;
    private int cardAt;

    Overlay(Completer completer, Supplier<CodeArea> area) {
        this.area = area;
        setPickOnBounds(false);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        list.setId("completions");
        list.setFixedCellSize(ROW_HEIGHT);
        list.setFocusTraversable(false);
        list.setCellFactory(view -> new ProposalCell(completer));
        card.setId("card");
        card.setMouseTransparent(true);
        card.setVisible(false);
        getChildren().addAll(card, list);
        completer.shown().subscribe(proposals -> {
            listAt = completer.wordStart();
            list.getItems().setAll(proposals);
            list.setPrefSize(WIDEST, Math.min(MOST_ROWS, proposals.size()) * ROW_HEIGHT + 2);
            list.setVisible(!proposals.isEmpty());
            choose(0);
            requestLayout();
        });
        completer.chosen().addListener((property, before, now) -> choose(now.intValue()));
    }

    void explain(int offset, Assistant.Explanation explanation) {
        card.getChildren().clear();
        explanation
                .problems()
                .forEach(problem -> addLine(
                        problem.message(), "card-" + problem.severity().name().toLowerCase(Locale.ROOT)));
        addLine(explanation.declaration(), "card-code");
        addLine(explanation.remark(), "note");
        cardAt = offset;
        card.setVisible(true);
        requestLayout();
    }

    void hideCard() {
        card.setVisible(false);
    }

    @Override
    protected void layoutChildren() {
        place(list, listAt);
        place(card, cardAt);
    }

    private void choose(int row) {
        list.getSelectionModel().select(row);
        list.scrollTo(Math.max(0, row - MOST_ROWS + 2));
    }

    private void addLine(String text, String style) {
        if (!text.isEmpty()) {
            Label line = new Label(text);
            line.setWrapText(true);
            line.getStyleClass().add(style);
            card.getChildren().add(line);
        }
    }

    /** Under the character at an offset, or above it if there is no room below. */
    private void place(Region floating, int offset) {
        if (!floating.isVisible()) {
            return;
        }
        CodeArea text = area.get();
        boolean isCharacter =
                offset < text.getLength() && !text.getText(offset, offset + 1).isBlank();
        Optional<Bounds> onScreen =
                isCharacter ? text.getCharacterBoundsOnScreen(offset, offset + 1) : text.getCaretBounds();
        onScreen.map(this::screenToLocal).ifPresent(at -> {
            double width = Math.min(floating.prefWidth(-1), Math.min(WIDEST, getWidth()));
            double height = floating.prefHeight(width);
            double y = at.getMaxY() + height <= getHeight() ? at.getMaxY() + 1 : Math.max(0, at.getMinY() - height - 1);
            floating.resizeRelocate(
                    snapPositionX(Math.max(0, Math.min(at.getMinX() - 8, getWidth() - width))),
                    snapPositionY(y),
                    snapSizeX(width),
                    snapSizeY(height));
        });
    }

    private static final class ProposalCell extends ListCell<Completion.Proposal> {
        private final Label word = new Label();

        ProposalCell(Completer completer) {
            setPrefWidth(0);
            word.getStyleClass().add("card-code");
            // Pressing is kept from the list, which would take the focus from the text.
            addEventFilter(MouseEvent.MOUSE_PRESSED, MouseEvent::consume);
            setOnMouseClicked(event -> {
                if (!isEmpty()) {
                    completer.chosen().set(getIndex());
                    completer.accept();
                }
            });
        }

        @Override
        protected void updateItem(Completion.@Nullable Proposal proposal, boolean empty) {
            super.updateItem(proposal, empty);
            word.setText(proposal == null ? "" : proposal.text());
            setGraphic(word);
            setText(proposal == null ? null : proposal.detail());
        }
    }
}
