package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.aligned.AlignedProgram;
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
                Controls.either("Steps", "Aligned program", programShown),
                Controls.spring(),
                Controls.caption("Iteration i reads element F·i + f and writes element L·i")));
        Node stepper = stepper();
        Listing program = new Listing(
                session.workers(),
                model.program().value().map(AlignedProgram::text).orElse(""),
                Syntax.SISAL);
        program.setId("aligned-program");

        stepper.visibleProperty().bind(programShown.not());
        Label notes = new Label();
        notes.setWrapText(true);

        notes.setPadding(new Insets(8, 12, 8, 12));
        notes.getStyleClass().add("note");
        ScrollPane footer = new ScrollPane(notes);
        footer.setFitToWidth(true);
        footer.setMaxHeight(130);
        footer.getStyleClass().add("ruled-above");
        notes.textProperty().bind(model.program().value().map(AlignStage::notes));
        Node aligned = new BorderPane(program, null, null, footer, null);
        aligned.visibleProperty().bind(programShown);
        setContent(new StackPane(stepper, aligned));
        programShown.subscribe(shown -> explain(
                shown ? model.program() : model.frames(),
                () -> session.program().nests().isEmpty()
                        ? NO_NEST
                        : "This nest reads no array, so there is nothing to align."));
    }

    private static String notes(AlignedProgram program) {
        String outcome = program.changed()
                ? "Each array is laid out again by its T, and the result is the same."
                : "The program stays as it is.";
        return Stream.concat(Stream.of(outcome), program.notes().stream()).collect(Collectors.joining("\n"));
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
        frame.limitFit(0, 1.35);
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
            // Dimmed, not disabled, so that the arrow keys keep their focus at either end.
            Stream.of(first, back).forEach(button -> button.setOpacity(model.frame() == 0 ? 0.4 : 1));
            Stream.of(next, last).forEach(button -> button.setOpacity(model.frame() == model.lastFrame() ? 0.4 : 1));
        });
        model.frames().onValue(frames -> {
            references.show(width -> ReferencesFigure.of(frames.nest(), frames.reference(), width));
            showFrame.run();
            model.markReference();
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
