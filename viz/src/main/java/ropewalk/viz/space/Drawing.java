package ropewalk.viz.space;

import java.util.Set;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Mark;

/** Lays a display out around the origin, and makes one figure of it. */
sealed interface Drawing permits FlatSpace, SolidSpace {
    static Drawing of(Display display, Camera camera, double side) {
        return display.isSolid() ? new SolidSpace(display, camera, side) : new FlatSpace(display, side);
    }

    /** The cells, of which the marked ones must be in sight, and the axes. */
    Figure draw(Set<Integer> marked);

    /** The axes alone, and a target at the origin by which it can be found again. */
    Figure frame(Mark.Target middle);

    Projection projection();
}
