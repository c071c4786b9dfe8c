package ropewalk.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Relation;

/** Who may touch each element, at given sizes. */
final class Touches {
    record Element(Variable array, List<Long> subscripts) {
        @Override
        public String toString() {
            return array + (subscripts.isEmpty() ? "" : subscripts.toString());
        }
    }

    /** The update is the operator, if the touch is part of combining a term into the element. */
    record Touch(
            Instance instance,
            boolean writes,
            boolean certain,
            @Nullable Primitive update) {}

    /** A subscript that may be anything is tried up to this, which keeps the lists short. */
    private static final long UNKNOWN_REACH = 3;

    private Touches() {}

    /** For each element of an array that the region writes, in the order of the source. */
    static Map<Element, List<Touch>> of(Scop scop, Map<String, Long> sizes, boolean regroup) {
        List<Variable> written =
                scop.accesses().filter(Access::writes).map(Access::array).toList();
        Map<Element, List<Touch>> touches = new LinkedHashMap<>();
        for (Instruction instruction : scop.instructions()) {
            for (Access access : instruction.accesses()) {
                if (written.contains(access.array())) {
                    Primitive update =
                            Updates.operatorOf(instruction, access, regroup).orElse(null);
                    elementsOf(access, instruction)
                            .bind(sizes)
                            .pairs()
                            .points()
                            .forEach(pair -> touches.computeIfAbsent(
                                            new Element(
                                                    access.array(),
                                                    Instance.slice(pair, instruction.depth(), pair.length)),
                                            unused -> new ArrayList<>())
                                    .add(new Touch(
                                            Instance.of(instruction, pair),
                                            access.writes(),
                                            access.certain(),
                                            update)));
                }
            }
        }
        touches.values()
                .forEach(list -> list.sort(Comparator.comparing(Touch::instance).thenComparing(Touch::writes)));
        return touches;
    }

    private static Relation elementsOf(Access access, Instruction instruction) {
        List<Constraint> limits = new ArrayList<>();
        for (int k = 0; k < access.subscripts().size(); k++) {
            if (!access.certain() && access.subscripts().get(k).isEmpty()) {
                Affine subscript = Affine.variable(access.elements().outputs().get(k));
                limits.add(Constraint.atMost(Affine.of(0), subscript));
                limits.add(Constraint.atMost(subscript, Affine.of(UNKNOWN_REACH)));
            }
        }
        return access.elements().intersectDomain(instruction.domain()).intersect(limits);
    }
}
