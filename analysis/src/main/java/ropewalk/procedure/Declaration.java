package ropewalk.procedure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.source.Span;

/**
 * What a program says of a variable.
 *
 * @param variable of a scalar type, or else dense
 * @param dimensions in the order of the subscripts; none for a scalar
 * @param initial what a global starts with, in the order of memory; the rest of it is zero
 */
public record Declaration(
        Variable variable,
        Storage storage,
        List<Dimension> dimensions,
        Order order,
        Scope scope,
        Sharing sharing,
        List<Expr> initial,
        Span span) {

    /** The extent is null where the source gives none, as for a pointer or Fortran's {@code A(N, *)}. */
    public record Dimension(Expr low, @Nullable Expr extent) {}

    public enum Order {
        ROW_MAJOR,
        COLUMN_MAJOR,
        /** C's pointer to pointers: the rows lie anywhere, and may overlap each other. */
        ROW_POINTERS
    }

    public enum Scope {
        LOCAL,
        /** A scalar that is passed by value. */
        PARAMETER,
        /** An array parameter, or a scalar of Fortran's: the caller sees what is written. */
        REFERENCE,
        /** At file level, static, saved or common. */
        GLOBAL,
        /** An integer macro. It is never written, and the compiler of the user's file may give it another value. */
        MACRO
    }

    public enum Sharing {
        /** No other name reaches it: it is an object of its own whose address is not kept, restrict, or Fortran's. */
        NONE,
        /** It is an object of its own, but a pointer may point into it. */
        TARGET,
        /** A pointer, which may overlap other pointers and any target. */
        POINTER
    }

    /** A scalar that the compiler makes up. */
    public static Declaration local(Variable variable, Storage storage, Span span) {
        return new Declaration(
                variable, storage, List.of(), Order.ROW_MAJOR, Scope.LOCAL, Sharing.NONE, List.of(), span);
    }

    public boolean isArray() {
        return !dimensions.isEmpty();
    }

    /** Its lower bounds, and the extents that the source gives. */
    public List<Expr> bounds() {
        return dimensions.stream()
                .flatMap(dimension -> Stream.concat(Stream.of(dimension.low()), Stream.ofNullable(dimension.extent())))
                .toList();
    }

    /** Reorders one item for each subscript so that the last belongs to the one that is contiguous in memory. */
    public <T> List<T> slowestFirst(List<T> items) {
        List<T> ordered = new ArrayList<>(items);
        if (order == Order.COLUMN_MAJOR) {
            Collections.reverse(ordered);
        }
        return ordered;
    }
}
