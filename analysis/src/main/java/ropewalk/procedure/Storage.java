package ropewalk.procedure;

import ropewalk.ir.Exprs;
import ropewalk.types.Type;

/** How a scalar lies in memory. Expressions see its {@link #type}. */
public enum Storage {
    /** C's _Bool, or Fortran's LOGICAL, which is wider. */
    BOOLEAN(Type.Scalar.BOOLEAN, 1),
    INT8(Type.Scalar.INTEGER, 1),
    UINT8(Type.Scalar.INTEGER, 1),
    INT16(Type.Scalar.INTEGER, 2),
    UINT16(Type.Scalar.INTEGER, 2),
    INT32(Type.Scalar.INTEGER, 4),
    UINT32(Type.Scalar.LONG, 4),
    /** Also size_t and unsigned long, for as long as their values fit. */
    INT64(Type.Scalar.LONG, 8),
    FLOAT(Type.Scalar.REAL, 4),
    DOUBLE(Type.Scalar.DOUBLE, 8);

    private final Type.Scalar type;
    private final int bytes;

    Storage(Type.Scalar type, int bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    /** The storage that holds every value of a type. */
    public static Storage of(Type.Scalar type) {
        return switch (type) {
            case BOOLEAN -> BOOLEAN;
            case CHARACTER -> UINT8;
            case INTEGER -> INT32;
            case LONG -> INT64;
            case REAL -> FLOAT;
            case DOUBLE -> DOUBLE;
            case NULL -> throw new IllegalArgumentException("the null type is never stored");
        };
    }

    public Type.Scalar type() {
        return type;
    }

    public int bytes() {
        return bytes;
    }

    /** A type of C that holds just its values, on any platform. */
    public String nameInC() {
        return switch (this) {
            case BOOLEAN -> "_Bool";
            case INT8 -> "signed char";
            case UINT8 -> "unsigned char";
            case INT16 -> "short";
            case UINT16 -> "unsigned short";
            case INT32 -> "int";
            case UINT32 -> "unsigned";
            case INT64 -> "long long";
            case FLOAT -> "float";
            case DOUBLE -> "double";
        };
    }

    /** Whether storing a value can lose its high bits. */
    public boolean narrows() {
        return this != of(type);
    }

    /** Whether C lets a pointer to this reach the other: its own type, signed or unsigned, or any as bytes. */
    public boolean reaches(Storage other) {
        return bytes == 1 || (bytes == other.bytes && Exprs.isFloating(type) == Exprs.isFloating(other.type));
    }
}
