package ropewalk.transfer;

import ropewalk.types.Type;

/** The size of a scalar in a message. */
public final class Payload {
    private Payload() {}

    public static int bytesOf(Type.Scalar scalar) {
        return switch (scalar) {
            case BOOLEAN, CHARACTER, NULL -> 1;
            case INTEGER, REAL -> 4;
            case LONG, DOUBLE -> 8;
        };
    }
}
