package ropewalk.workbench.stages;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.Interpolator;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import ropewalk.aligned.AlignedProgram;
import ropewalk.viz.algebra.AlignmentFigure;
import ropewalk.viz.algebra.RealignmentFigure;
import ropewalk.viz.algebra.ReferencesFigure;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Figure;
import ropewalk.workbench.editor.Listing;
import ropewalk.workbench.editor.Syntax;
import ropewalk.workbench.model.AlignModel;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;

/** The references of the nest, a stepper through the alignment of one, and the aligned program. */
final class AlignStage extends StagePane {
    private static final Duration TRAVEL = Duration.seconds(1.6);

    private static final double PICTURE_MARGIN = 20;

    private final AlignModel model;

    AlignStage(Session session) {
        super(session, Phase.ALIGN);
        model = new AlignModel(session, showing);
        BooleanProperty programShown = model.programShown();
        Node size = Controls.spinner(model.pictureSize(), 2, 12);
        size.setId("layout-size");
        size.disableProperty().bind(programShown);
        setTop(Controls.bar(
                modes(),
                Controls.caption("Iteration i reads F·i + f and writes L·i"),
                Controls.spring(),
                Controls.caption("Picture at"),
                size));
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

    private Node modes() {
        BooleanProperty program = model.programShown();
        BooleanProperty practising = model.practising();
        return Controls.joined(
                Controls.toggle("Steps", program.or(practising).not(), () -> setMode(false, false)),
                Controls.toggle("Practice", program.not().and(practising), () -> setMode(false, true)),
                Controls.toggle("Aligned program", program, () -> setMode(true, false)));
    }

    private void setMode(boolean program, boolean practising) {
        model.programShown().set(program);
        model.practising().set(practising);
    }

    private Node stepper() {
        Strip references = new Strip(session);
        references.setId("references");
        references.setMaxHeight(190);
        references.setOnPick(subject -> {
            if (subject instanceof ReferencesFigure.Numbered numbered) {
                model.choose(numbered.index());
            } else {
                session.selection().pick(subject);
            }
        });
        FigureView frame = figureView("alignment");
        frame.limitFit(0, 1.35);
        Runnable show = () -> model.frames().get().ifPresent(frames -> {
            boolean practising = model.practising().get();
            references.show(width -> ReferencesFigure.of(frames.nest(), frames.reference(), width, !practising));
            frame.show(model.practice()
                    .get()
                    .filter(any -> practising)
                    .filter(practice -> practice.access()
                            .equals(frames.nest()
                                    .accessMatrix(frames.nest().references().get(frames.reference()))))
                    .map(practice -> AlignmentFigure.of(frames.nest(), practice))
                    .orElse(frames.figures().get(model.frame())));
        });
        Stream.of(model.frames().value(), model.frameProperty(), model.practising(), model.practice())
                .forEach(input -> input.addListener((property, before, now) -> show.run()));
        model.frames().onValue(frames -> model.markReference());
        FigureView layout = figureView("aligned-layout");
        layout.prefWidthProperty().bind(widthProperty().multiply(0.33));
        layout.getStyleClass().add("ruled-left");
        animate(layout);
        Node pictures = new BorderPane(frame, null, layout, null, null);
        pictures.getStyleClass().add("ruled-above");
        StepButtons steps = new StepButtons(model);
        Node answers = new PracticePane(model);
        BorderPane pane = new BorderPane(pictures, references, null, null, null);
        pane.bottomProperty().bind(model.practising().map(practising -> practising ? answers : steps));
        pane.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (!model.practising().get() && (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT)) {
                model.step(event.getCode() == KeyCode.LEFT ? -1 : 1);
                event.consume();
            }
        });
        pane.addEventFilter(MouseEvent.MOUSE_CLICKED, event -> {
            if (!model.practising().get()) {
                steps.requestFocus();
            }
        });
        return pane;
    }

    /** The elements travel to the aligned layout at the outcome, and back when the user leaves it. */
    private void animate(FigureView layout) {
        DoubleProperty share = new SimpleDoubleProperty();
        Timeline travel = new Timeline();
        Runnable draw = () -> layout.show(model.motion()
                .get()
                .map(motion -> RealignmentFigure.of(
                        motion, share.get(), layout.getWidth() - PICTURE_MARGIN, layout.getHeight() - PICTURE_MARGIN))
                .orElse(Figure.EMPTY));
        Runnable setOut = () -> {
            travel.stop();
            if (model.motion()
                    .get()
                    .filter(motion -> !motion.iterators().isEmpty())
                    .isEmpty()) {
                share.set(0);
            } else {
                boolean onwards = model.isAtOutcome();
                travel.getKeyFrames()
                        .setAll(new KeyFrame(
                                onwards ? TRAVEL : TRAVEL.divide(4),
                                new KeyValue(share, onwards ? 1 : 0, Interpolator.EASE_BOTH)));
                travel.playFromStart();
            }
            draw.run();
        };
        Stream.of(share, layout.layoutBoundsProperty())
                .forEach(input -> input.addListener((property, before, now) -> draw.run()));
        Stream.of(model.motion().value(), model.frameProperty(), model.practising())
                .forEach(input -> input.addListener((property, before, now) -> setOut.run()));
    }
}
