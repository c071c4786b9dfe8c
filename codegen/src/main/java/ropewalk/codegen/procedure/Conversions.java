package ropewalk.codegen.procedure;

import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.procedure.Storage;
import ropewalk.types.Type;

/** The conversions that C makes by itself and Java does not. */
final class Conversions {
    private Conversions() {}

    static Expr cast(Expr value, Type type) {
        if (value.type() == Type.Scalar.BOOLEAN && type != Type.Scalar.BOOLEAN) {
            return Exprs.choose(value, Exprs.number(type, 1), Exprs.number(type, 0));
        } else if (type == Type.Scalar.BOOLEAN && value.type() != Type.Scalar.BOOLEAN) {
            return Expr.Apply.of(Primitive.NOT_EQUAL, type, value, Exprs.number(value.type(), 0));
        }
        return Exprs.cast(value, type);
    }

    /** What is read back after a value is stored. Narrow integers are kept in wide ones. */
    static Expr stored(Expr value, Storage storage) {
        Type type = storage.type();
        Expr wide = cast(value, type);
        int bits = Byte.SIZE * storage.bytes();
        return switch (storage) {
            case UINT8, UINT16, UINT32 ->
                Expr.Apply.of(Primitive.BIT_AND, type, wide, Exprs.constant(type, (1L << bits) - 1));
            case INT8, INT16 -> {
                Expr spare = Expr.Constant.of(Integer.SIZE - bits);
                yield Expr.Apply.of(
                        Primitive.SHIFT_RIGHT, type, Expr.Apply.of(Primitive.SHIFT_LEFT, type, wide, spare), spare);
            }
            default -> wide;
        };
    }
}
