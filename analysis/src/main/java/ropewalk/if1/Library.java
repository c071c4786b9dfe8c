package ropewalk.if1;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ropewalk.types.Type;
import ropewalk.types.Type.Scalar;
import ropewalk.types.Type.Signature;

/** The functions that need only a {@code global} line. The mathematical ones come in both precisions. */
public enum Library {
    SQRT(1, false),
    SIN(1, false),
    COS(1, false),
    TAN(1, false),
    ASIN(1, false),
    ACOS(1, false),
    ATAN(1, false),
    ATAN2(2, false),
    LOG(1, false),
    LOG10(1, false),
    /** e to the power of the argument. */
    ETOTHE(1, false),
    AND(2, true),
    OR(2, true),
    XOR(2, true),
    NOT(1, true),
    /** Shifts by the low five bits of the count, as does {@link #SHIFTR}. */
    SHIFTL(2, true),
    /** Keeps the sign. */
    SHIFTR(2, true);

    private final int arity;
    private final boolean bitwise;

    Library(int arity, boolean bitwise) {
        this.arity = arity;
        this.bitwise = bitwise;
    }

    /** The function of that name, ignoring case, whatever its signature. */
    public static Optional<Library> named(String name) {
        return Arrays.stream(values())
                .filter(function -> function.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public static Optional<Library> find(String name, Signature signature) {
        return named(name).filter(function -> function.signatures().contains(signature));
    }

    /** The name in a program. */
    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isBitwise() {
        return bitwise;
    }

    public List<Signature> signatures() {
        List<Type> types = bitwise ? List.of(Scalar.INTEGER) : List.of(Scalar.REAL, Scalar.DOUBLE);
        return types.stream()
                .map(type -> new Signature(Collections.nCopies(arity, type), List.of(type)))
                .toList();
    }
}
