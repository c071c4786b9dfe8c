package ropewalk.fortran;

import java.util.List;
import java.util.OptionalLong;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration.Dimension;
import ropewalk.procedure.Storage;
import ropewalk.types.Type;

/**
 * How a variable lies in memory.
 *
 * @param descriptor made-up integers that hold what its declaration leaves open: the extents of an assumed shape, or
 *     each lower bound and extent of an allocatable array
 */
record Layout(Storage storage, List<Dimension> dimensions, List<Variable> descriptor) {
    /** Of a variable that only opaque steps touch. */
    static final Layout UNKNOWN = new Layout(Storage.UINT8, List.of(), List.of());

    Type type() {
        return dimensions.isEmpty() ? storage.type() : new Type.Dense(storage.type(), dimensions.size());
    }

    /** The number of elements, if all bounds are constant. It stops growing at the largest int. */
    OptionalLong size() {
        long size = 1;
        for (Dimension dimension : dimensions) {
            OptionalLong extent = dimension.extent() == null ? OptionalLong.empty() : Exprs.valueOf(dimension.extent());
            if (extent.isEmpty() || Exprs.valueOf(dimension.low()).isEmpty()) {
                return OptionalLong.empty();
            }
            size = Math.min(size * Math.max(extent.getAsLong(), 0), Integer.MAX_VALUE);
        }
        return OptionalLong.of(size);
    }
}
