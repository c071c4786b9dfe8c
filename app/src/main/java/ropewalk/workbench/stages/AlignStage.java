package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.viz.algebra.ReferencesFigure;
import ropewalk.viz.control.FigureView;
import ropewalk.workbench.editor.Listing;
import ropewalk.workbench.editor.Syntax;
import ropewalk.workbench.model.AlignModel;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;

/** The references of the nest, a stepper through the alignment of one, and the aligned program. */
final class AlignStage extends StagePane {
    private final AlignModel model;

    AlignStage(Session session) {
        super(session, Phase.ALIGN);
        model = new AlignModel(session, showing);
        BooleanProperty programShown = model.programShown();
        setTop(Controls.bar(
                Controls.spring(), Controls.caption("Iteration i reads element F·i + f and writes element L·i")));
        Node stepper = stepper();
        Listing program = new Listing(session.workers(), model.program().value().orElse(""), Syntax.SISAL);
        program.setId("aligned-program");

        stepper.visibleProperty().bind(programShown.not());
        program.visibleProperty().bind(programShown);
        setContent(new StackPane(stepper, program));
        programShown.subscribe(shown -> explain(
                shown ? model.program() : model.frames(),
                () -> session.program().nests().isEmpty()
                        ? NO_NEST
                        : "This nest reads no array, so there is nothing to align."));
    }

    private Node stepper() {
        Strip references = new Strip(session);
        references.setId("references");
        references.setMaxHeight(230);
        references.setOnPick(subject -> {
            if (subject instanceof ReferencesFigure.Numbered numbered) {
                model.choose(numbered.index());
            }
        });
        FigureView frame = figureView("alignment");
        frame.limitFit(0, 1.2);
        Label position = new Label();
        position.setMinWidth(110);
        position.setAlignment(Pos.CENTER);
        Button first = Controls.button("", Feather.SKIP_BACK, "To the problem", () -> model.step(-Integer.MAX_VALUE));
        Button back = Controls.button("Back", Feather.CHEVRON_LEFT, "One step back (←)", () -> model.step(-1));
        Button next = Controls.button("Next", Feather.CHEVRON_RIGHT, "One step on (→)", () -> model.step(1));
        Button last = Controls.button("", Feather.SKIP_FORWARD, "To the outcome", () -> model.step(Integer.MAX_VALUE));
        back.setId("back");
        next.setId("next");
        next.getStyleClass().add(Styles.ACCENT);
        next.setContentDisplay(ContentDisplay.RIGHT);
        Runnable showFrame = () -> model.frames().get().ifPresent(frames -> {
            frame.show(frames.figures().get(model.frame()));
            position.setText(model.position());
        });
        model.frames().onValue(frames -> {
            references.show(width -> ReferencesFigure.of(frames.nest(), frames.reference(), width));
            showFrame.run();
        });
        model.frameProperty().subscribe(number -> showFrame.run());
        HBox buttons = new HBox(8, first, back, position, next, last);
        buttons.setAlignment(Pos.CENTER);
        buttons.setPadding(new Insets(4, 0, 14, 0));
        frame.getStyleClass().add("ruled-above");
        BorderPane pane = new BorderPane(frame, references, null, buttons, null);
        pane.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT) {
                model.step(event.getCode() == KeyCode.LEFT ? -1 : 1);
                event.consume();
            }
        });
        pane.addEventFilter(MouseEvent.MOUSE_CLICKED, event -> next.requestFocus());
        return pane;
    }
}
