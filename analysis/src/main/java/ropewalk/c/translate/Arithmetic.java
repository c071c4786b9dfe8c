package ropewalk.c.translate;

import ropewalk.procedure.Storage;
import ropewalk.types.Type;

/** The numerical types of C, where a long has 64 bits and a char has a sign. Each converts those before it. */
enum Arithmetic implements CType {
    BOOL(Storage.BOOLEAN),
    CHAR(Storage.INT8),
    UNSIGNED_CHAR(Storage.UINT8),
    SHORT(Storage.INT16),
    UNSIGNED_SHORT(Storage.UINT16),
    INT(Storage.INT32),
    UNSIGNED(Storage.UINT32),
    LONG(Storage.INT64),
    /** An unsigned long that counts or measures something, and so is taken to stay below 2^63. */
    SIZE(Storage.INT64),
    /** Held in the bits of a long. */
    UNSIGNED_LONG(Storage.INT64),
    FLOAT(Storage.FLOAT),
    DOUBLE(Storage.DOUBLE);

    private final Storage storage;

    Arithmetic(Storage storage) {
        this.storage = storage;
    }

    Storage storage() {
        return storage;
    }

    Type.Scalar type() {
        return storage.type();
    }

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    boolean isWideUnsigned() {
        return this == SIZE || this == UNSIGNED_LONG;
    }

    boolean isUnsigned() {
        return this == UNSIGNED || isWideUnsigned();
    }

    Arithmetic promoted() {
        return common(INT);
    }

    /** The usual arithmetic conversions. */
    Arithmetic common(Arithmetic other) {
        Arithmetic larger = compareTo(other) > 0 ? this : other;
        return larger.compareTo(INT) > 0 ? larger : INT;
    }
}
