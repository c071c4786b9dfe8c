package ropewalk.viz.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.SVGPath;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;

/** The narrow column of buttons that appears over a figure, in a corner where it hides no lettering. */
final class FigureTools extends VBox {
    static final String MINUS = "M0 5H10";
    static final String PLUS = "M0 5H10M5 0V10";
    static final String CORNERS = "M0 3V0H3M7 0H10V3M10 7V10H7M3 10H0V7";
    static final String OUTWARDS = "M6 0H10V4M10 0L6 4M4 10H0V6M0 10L4 6";
    static final String INWARDS = "M6 0V4H10M10 0L6 4M4 10V6H0M0 10L4 6";

    private static final double GLYPH = 12;

    FigureTools() {
        getStyleClass().add("figure-tools");
    }

    Button add(String name, String glyph, Runnable action) {
        Button button = new Button();
        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        button.setOnAction(event -> action.run());
        button.setOnMouseEntered(event -> button.setTooltip(new Tooltip(button.getText())));
        label(button, name, glyph);
        getChildren().add(button);
        return button;
    }

    static void label(Button button, String name, String glyph) {
        SVGPath path = new SVGPath();
        path.setContent(glyph);
        path.getStyleClass().add("glyph");
        StackPane square = new StackPane(path);
        square.setMinSize(GLYPH, GLYPH);
        button.setGraphic(square);
        button.setText(name);
    }

    /** Goes to the bottom right, unless another corner covers less of the figure's text. */
    void place(Figure figure, Viewport viewport) {
        autosize();
        List<Bounds> texts = new ArrayList<>();
        figure.visit(new Point(0, 0), (origin, mark) -> {
            if (mark instanceof Mark.Text text) {
                texts.add(bounds(text, origin, viewport));
            }
        });
        double near = Viewport.MARGIN;
        double right = viewport.room().x() - getWidth() - near;
        double bottom = viewport.room().y() - getHeight() - near;
        Stream.of(new Point(right, bottom), new Point(right, near), new Point(near, bottom), new Point(near, near))
                .min(Comparator.comparingLong(at -> texts.stream()
                        .filter(text -> text.intersects(at.x(), at.y(), getWidth(), getHeight()))
                        .count()))
                .ifPresent(at -> relocate(at.x(), at.y()));
    }

    private static Bounds bounds(Mark.Text text, Point origin, Viewport viewport) {
        double width = viewport.scale() * text.lettering().width(text.text());
        double height = viewport.scale() * text.lettering().size();
        Point at = viewport.toControl(origin.plus(text.at().x(), text.at().y()));
        double before = switch (text.anchor()) {
            case START -> 0;
            case MIDDLE -> width / 2;
            case END -> width;
        };
        return new BoundingBox(at.x() - before, at.y() - height / 2, width, height);
    }
}
