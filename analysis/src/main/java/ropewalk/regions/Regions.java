package ropewalk.regions;

import java.util.IdentityHashMap;
import java.util.List;
import ropewalk.dependence.Dependences;
import ropewalk.procedure.Unit;
import ropewalk.scop.Scop;
import ropewalk.scop.Scops;
import ropewalk.source.Diagnostic;

/** The regions of a file whose dependences can be found within the budget, and a note on each loop that is in none. */
public record Regions(List<Dependences> found, List<Diagnostic> notes) {
    public static Regions of(Unit unit) {
        IdentityHashMap<Scop, Dependences> tried = new IdentityHashMap<>();
        Scops.Found found = Scops.find(
                unit, scop -> tried.computeIfAbsent(scop, Dependences::of).isTractable());
        return new Regions(found.scops().stream().map(tried::get).toList(), found.notes());
    }
}
