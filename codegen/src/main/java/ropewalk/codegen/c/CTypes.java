package ropewalk.codegen.c;

import java.util.List;
import java.util.Locale;
import ropewalk.codegen.printer.Code;
import ropewalk.ir.Operation;
import ropewalk.types.Type;

/** Types as C and the support library spell them. */
final class CTypes {
    private CTypes() {}

    static String of(Type type) {
        if (type instanceof Type.Scalar scalar) {
            return switch (scalar) {
                case BOOLEAN, NULL -> "bool";
                case CHARACTER -> "unsigned char";
                case INTEGER -> "int32_t";
                case LONG -> "int64_t";
                case REAL -> "float";
                case DOUBLE -> "double";
            };
        } else if (type instanceof Type.Buffer buffer) {
            return of(buffer.element()) + " *";
        } else if (type instanceof Type.Handle handle) {
            String name = "rw_" + handle.className().toLowerCase(Locale.ROOT);
            return isOpaque(handle.className()) ? name + " *" : name;
        }
        return "rw_" + word(type) + " *";
    }

    /** Whether a class of handles is passed by its address, and has its name in those of its functions. */
    static boolean isOpaque(String className) {
        return className.equals("Exchange") || className.equals("Pipeline");
    }

    /** A declaration, with any star beside the name. */
    static String declare(Type type, String name) {
        String spelt = of(type);
        return spelt + (spelt.endsWith("*") ? "" : " ") + name;
    }

    /** What ends the names of the support library's functions on a type, as in {@code rw_get_float}. */
    static String word(Type type) {
        if (type instanceof Type.Scalar scalar) {
            return switch (scalar) {
                case CHARACTER -> "char";
                case INTEGER -> "int";
                case LONG -> "long";
                default -> of(type);
            };
        }
        return type instanceof Type.ArrayOf || type instanceof Type.StreamOf ? "array" : "compound";
    }

    static String kind(Type type) {
        return "RW_" + Operation.Support.kindOf(type);
    }

    /** A value of any type as an {@code rw_value}. */
    static Code wrap(Type type, Code plain) {
        return Code.call("rw_of_" + word(type), List.of(plain));
    }

    static Code unwrap(Type type, Code wrapped) {
        return Code.call("rw_as_" + word(type), List.of(wrapped));
    }
}
