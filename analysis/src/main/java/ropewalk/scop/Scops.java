package ropewalk.scop;

import java.util.List;
import ropewalk.procedure.Unit;
import ropewalk.source.Diagnostic;

/** Finds the regions of a file, and says why any loop is in none. */
public final class Scops {
    private Scops() {}

    /** The marked regions if the file has any, and otherwise every run of analysable loops, in the order of the source. */
    public static List<Scop> of(Unit unit) {
        return new RegionFinder(unit).scops();
    }

    /** A note for each loop that could have been in a region and is not, naming the cause. */
    public static List<Diagnostic> notes(Unit unit) {
        return new RegionFinder(unit).notes();
    }
}
