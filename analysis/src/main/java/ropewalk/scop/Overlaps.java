package ropewalk.scop;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;

/** Finds the pairs of names that pointers might make one. A row-pointer array is paired with itself, for its rows. */
final class Overlaps {
    private Overlaps() {}

    static List<Scop.Overlap> of(Surroundings around, List<Step> steps) {
        Set<Variable> written = around.uses().writes(steps);
        Set<Variable> others = new LinkedHashSet<>(written);
        others.addAll(around.uses().reads(steps));
        others.removeAll(Steps.declared(steps));
        List<Scop.Overlap> overlaps = new ArrayList<>();
        for (Variable variable : written) {
            if (!others.remove(variable)) {
                continue;
            }
            Declaration declaration = around.unit().declarationOf(variable);
            if (declaration.order() == Declaration.Order.ROW_POINTERS
                    && declaration.dimensions().size() > 1) {
                overlaps.add(new Scop.Overlap(variable, variable));
            }
            others.stream()
                    .filter(other -> mayOverlap(declaration, around.unit().declarationOf(other)))
                    .forEach(other -> overlaps.add(new Scop.Overlap(variable, other)));
        }
        return List.copyOf(overlaps);
    }

    private static boolean mayOverlap(Declaration first, Declaration second) {
        boolean reachable = first.sharing() != Declaration.Sharing.NONE
                && second.sharing() != Declaration.Sharing.NONE
                && (first.sharing() == Declaration.Sharing.POINTER || second.sharing() == Declaration.Sharing.POINTER);
        return reachable
                && ((first.isArray() && second.isArray())
                        || first.storage().reaches(second.storage())
                        || second.storage().reaches(first.storage()));
    }
}
