package ropewalk.viz.control;

import javafx.beans.value.ObservableValue;
import ropewalk.viz.draw.Theme;

/** A view of a space, in which a drag turns a solid unless Shift is held. */
public class TurningView extends FigureView {
    /** Is given a drag in pixels, and tells whether there was anything to turn. */
    public interface Turner {
        boolean turn(double dx, double dy);
    }

    private final Turner turner;

    public TurningView(ObservableValue<Theme> theme, Turner turner) {
        super(theme);
        this.turner = turner;
        limitFit(0, 1);
    }

    @Override
    protected void drag(double dx, double dy, boolean shift) {
        if (shift || !turner.turn(dx, dy)) {
            super.drag(dx, dy, shift);
        }
    }
}
