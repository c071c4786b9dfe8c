package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;

/** A type of C, in as much detail as numerical code needs. */
sealed interface CType permits Arithmetic, CType.Indexed, CType.Function, CType.Foreign {
    /** An array, or a pointer. A parameter that is written as an array is a pointer that has an extent. */
    record Indexed(CType element, @Nullable Expr extent, boolean pointer, boolean restrict) implements CType {}

    /** It is fixed if it takes just these parameters, which neither {@code f()} nor {@code f(int, ...)} says. */
    record Function(CType result, List<Symbol> parameters, boolean fixed) implements CType {}

    /** Any other type, described by a noun phrase such as "a struct". */
    record Foreign(String description) implements CType {
        static final Foreign VOID = new Foreign("void");
    }

    /** The arrays and pointers that lead to {@link #base}, outermost first. */
    default List<Indexed> layers() {
        List<Indexed> layers = new ArrayList<>();
        for (CType type = this; type instanceof Indexed layer; type = layer.element()) {
            layers.add(layer);
        }
        return layers;
    }

    default CType base() {
        return this instanceof Indexed layer ? layer.element().base() : this;
    }

    default boolean isPointer() {
        return this instanceof Indexed layer && layer.pointer();
    }

    default boolean hasRowPointers() {
        return layers().stream().skip(1).anyMatch(Indexed::pointer);
    }
}
