package ropewalk.nest;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.ir.Variable;
import ropewalk.sets.Constraint;
import ropewalk.source.Span;

/**
 * A read of an array of scalars that was made outside the reading statement.
 *
 * @param arrayName the name under which the source reads the array, which inlining may have changed in {@code array}
 * @param level how many loops of the nest's spine are around the read
 * @param guard alternatives, one of which holds whenever the read happens; each includes the bounds of the loops
 */
public record Reference(
        String text,
        String arrayName,
        Span span,
        Variable array,
        Shape shape,
        List<Subscript> subscripts,
        int level,
        List<List<Constraint>> guard) {

    /** The dimensions in which any index may be read. */
    public IntStream unknownDimensions() {
        return IntStream.range(0, subscripts.size())
                .filter(dimension -> subscripts.get(dimension) instanceof Subscript.Unknown);
    }

    /** Why the reference has no F, if it has none. */
    public Optional<String> obstacle() {
        return subscripts.stream()
                .filter(Subscript.Unknown.class::isInstance)
                .map(subscript -> ((Subscript.Unknown) subscript).cause())
                .findFirst();
    }
}
