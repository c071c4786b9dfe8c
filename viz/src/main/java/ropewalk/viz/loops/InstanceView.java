package ropewalk.viz.loops;

import java.util.OptionalInt;
import java.util.function.Predicate;
import ropewalk.dependence.Dependence;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.viz.space.Camera;

/**
 * How a region's instances are shown.
 *
 * @param arrows which of the dependences to draw
 * @param tiles whether each tile is under a pane of glass
 * @param correction whether to ring the instances that tile correction moves, and trace the cycle that it breaks
 * @param blamed whether the arrows are red, as they forbid something
 * @param step in playback, the time step that is running; later ones are hollow
 */
public record InstanceView(
        Grouping colour,
        RegionPicture.Basis basis,
        Predicate<Dependence> arrows,
        Layout layout,
        boolean tiles,
        boolean correction,
        OptionalInt step,
        Camera camera,
        boolean blamed) {

    public enum Layout {
        /** One space. If a cube would be crowded, the innermost loop is folded into the cells of a plane. */
        FOLDED,
        /** One space, with an axis for each loop. */
        CUBE,
        /** A space for each statement. */
        APART
    }

    public static final InstanceView PLAIN = new InstanceView(
            Grouping.STATEMENT,
            RegionPicture.Basis.NEAREST,
            dependence -> true,
            Layout.FOLDED,
            false,
            false,
            OptionalInt.empty(),
            Camera.STANDARD,
            false);

    public InstanceView withColour(Grouping other) {
        return new InstanceView(other, basis, arrows, layout, tiles, correction, step, camera, blamed);
    }

    public InstanceView withArrows(RegionPicture.Basis otherBasis, Predicate<Dependence> filter) {
        return new InstanceView(colour, otherBasis, filter, layout, tiles, correction, step, camera, blamed);
    }

    public InstanceView withLayout(Layout other) {
        return new InstanceView(colour, basis, arrows, other, tiles, correction, step, camera, blamed);
    }

    public InstanceView withTiles(boolean glass, boolean corrected) {
        return new InstanceView(colour, basis, arrows, layout, glass, corrected, step, camera, blamed);
    }

    public InstanceView withStep(OptionalInt other) {
        return new InstanceView(colour, basis, arrows, layout, tiles, correction, other, camera, blamed);
    }

    public InstanceView withCamera(Camera other) {
        return new InstanceView(colour, basis, arrows, layout, tiles, correction, step, other, blamed);
    }

    public InstanceView withBlame(boolean other) {
        return new InstanceView(colour, basis, arrows, layout, tiles, correction, step, camera, other);
    }
}
