package ropewalk.viz.control;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Subject;

/** What the pointer and the keys do in a {@link FigureView}: they move it, and find and pick its targets. */
final class FigureInput {
    static final double ZOOM_STEP = 1.25;

    private static final double KEY_STEP = 30;
    private static final double WIDEST_HINT = 340;

    private final FigureView view;
    private final Canvas canvas;
    private final Label hint = new Label();
    private Consumer<Subject> onPick = subject -> {};
    private List<Mark.Target> targets = List.of();
    private int cursor = -1;
    private Point pressed = FigureView.ZERO;
    private Point pointer = FigureView.ZERO;

    FigureInput(FigureView view, Canvas canvas) {
        this.view = view;
        this.canvas = canvas;
        hint.getStyleClass().add("figure-hint");
        hint.setMouseTransparent(true);
        hint.setManaged(false);
        hint.setWrapText(true);
        hint.setVisible(false);
        view.setFocusTraversable(true);
        view.setOnKeyPressed(this::followKey);
        followPointer();
    }

    Label hint() {
        return hint;
    }

    void setOnPick(Consumer<Subject> action) {
        onPick = action;
    }

    /** Takes the targets of a new figure. */
    void follow(List<Mark.Target> shown) {
        targets = shown;
        cursor = Math.min(cursor, targets.size() - 1);
        hint.setVisible(false);
    }

    /** Where the drag began. */
    Point pressed() {
        return pressed;
    }

    /** The target that the keys have reached. */
    Optional<Mark.Target> underCursor() {
        return cursor < 0 || !view.isFocused() ? Optional.empty() : Optional.of(targets.get(cursor));
    }

    /** The arrows act as a drag does. N and P go to the next and the previous target, and Enter picks it. */
    private void followKey(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown() || !view.equals(event.getTarget())) {
            return;
        }
        pressed = FigureView.ZERO;
        switch (event.getCode()) {
            case LEFT -> view.drag(KEY_STEP, 0, event.isShiftDown());
            case RIGHT -> view.drag(-KEY_STEP, 0, event.isShiftDown());
            case UP -> view.drag(0, KEY_STEP, event.isShiftDown());
            case DOWN -> view.drag(0, -KEY_STEP, event.isShiftDown());
            case PLUS, ADD, EQUALS -> view.zoom(ZOOM_STEP);
            case MINUS, SUBTRACT -> view.zoom(1 / ZOOM_STEP);
            case DIGIT0, NUMPAD0 -> view.fitAll();
            case N -> moveCursor(cursor + 1);
            case P -> moveCursor(Math.max(0, cursor) - 1);
            case ENTER, SPACE -> underCursor().ifPresent(target -> onPick.accept(target.subject()));
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void moveCursor(int index) {
        cursor = targets.isEmpty() ? -1 : Math.floorMod(index, targets.size());
        underCursor().ifPresent(target -> {
            view.reveal(target);
            showHint(Optional.of(target), view.viewport().toControl(target.middle()));
        });
        view.requestLayout();
    }

    private void followPointer() {
        canvas.setOnMousePressed(event -> {
            pressed = position(event);
            pointer = pressed;
        });
        canvas.setOnMouseDragged(event -> {
            if (!event.isStillSincePress()) {
                Point now = position(event);
                view.drag(now.x() - pointer.x(), now.y() - pointer.y(), event.isShiftDown());
                pointer = now;
            }
        });
        canvas.setOnMouseClicked(event -> {
            if (event.isStillSincePress()) {
                targetAt(position(event)).ifPresent(target -> onPick.accept(target.subject()));
            }
        });
        canvas.setOnMouseMoved(event -> showHint(targetAt(position(event)), position(event)));
        canvas.setOnMouseExited(event -> hint.setVisible(false));
        canvas.setOnZoom(event ->
                view.move(view.viewport().zoomed(event.getZoomFactor(), inView(event.getX(), event.getY()))));
        canvas.setOnScroll(this::scroll);
    }

    /** The wheel zooms with the shortcut key. Without it, what the view cannot use goes to the pane around it. */
    private void scroll(ScrollEvent event) {
        Viewport viewport = view.viewport();
        Viewport moved = event.isShortcutDown()
                ? viewport.zoomed(Math.pow(ZOOM_STEP, event.getDeltaY() / 40), inView(event.getX(), event.getY()))
                : viewport.scrolled(event.getDeltaX(), event.getDeltaY());
        if (!moved.equals(viewport)) {
            view.move(moved);
            event.consume();
        }
    }

    private void showHint(Optional<Mark.Target> target, Point at) {
        canvas.setCursor(target.isPresent() ? Cursor.HAND : Cursor.DEFAULT);
        hint.setText(target.map(Mark.Target::hint).orElse(""));
        hint.setVisible(!hint.getText().isEmpty());
        double width = Math.min(hint.prefWidth(-1), Math.min(WIDEST_HINT, view.getWidth()));
        double height = hint.prefHeight(width);
        double y = at.y() + 18 + height < view.getHeight() ? at.y() + 18 : at.y() - height - 8;
        hint.resizeRelocate(Math.max(0, Math.min(at.x() + 10, view.getWidth() - width)), y, width, height);
    }

    private Optional<Mark.Target> targetAt(Point at) {
        Point point = view.viewport().toFigure(at);
        return targets.stream().filter(target -> target.contains(point)).reduce((lower, upper) -> upper);
    }

    private Point position(MouseEvent event) {
        return inView(event.getX(), event.getY());
    }

    private Point inView(double canvasX, double canvasY) {
        Point2D at = canvas.localToParent(canvasX, canvasY);
        return new Point(at.getX(), at.getY());
    }
}
