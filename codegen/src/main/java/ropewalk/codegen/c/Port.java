package ropewalk.codegen.c;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Mapping;
import ropewalk.plan.Plan;
import ropewalk.source.CompileError;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/**
 * An argument or a result of a library.
 *
 * @param title what messages call it
 * @param name its name in C
 * @param dimensions 0 for a scalar
 * @param distributed whether a rank has only a block of it
 */
record Port(String title, String name, Type.Scalar element, int dimensions, boolean distributed) {
    /** Throws {@link CompileError} for what an application could not pass. */
    static Port of(String title, String name, Expr value, Plan plan) {
        Type element = value.type();
        int dimensions = 0;
        // A type that is an array of itself never ends.
        for (Set<Type> seen = new HashSet<>(); element instanceof Type.ArrayOf array && seen.add(array); dimensions++) {
            element = array.element();
        }
        Optional<Layout> layout = value instanceof Variable array ? plan.layoutOf(array) : Optional.empty();
        String refusal;
        if (!(element instanceof Type.Scalar scalar) || scalar == Type.Scalar.NULL) {
            refusal = "has the type " + TypeText.of(value.type())
                    + ", but a library passes only numbers, booleans and characters, and arrays of them";
        } else if (layout.isPresent() && !(layout.get().template().mapping() instanceof Mapping.Block)) {
            refusal = "is dealt out cyclically, so a rank's part of it is not one block: use --mapping block";
        } else if (layout.isPresent() && isSkewed(layout.get())) {
            refusal = "is cut along diagonals (D = " + layout.get().matrix()
                    + "), so a rank's part of it is not a block: choose another C with --decompose";
        } else {
            return new Port(title, name, scalar, dimensions, layout.isPresent());
        }
        throw new CompileError(plan.outline().program().entry().span(), "--library: " + title + " " + refusal);
    }

    private static boolean isSkewed(Layout layout) {
        return IntStream.range(0, layout.matrix().rows())
                .anyMatch(row -> layout.matrix().numerators(row).stream()
                                .filter(entry -> entry != 0)
                                .count()
                        > 1);
    }

    boolean isArray() {
        return dimensions > 0;
    }
}
