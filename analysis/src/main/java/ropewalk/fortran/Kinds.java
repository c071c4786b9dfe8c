package ropewalk.fortran;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.TypeName;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Storage;
import ropewalk.source.CompileError;
import ropewalk.types.Type;

/** Kinds, literals and the questions that can be asked about them. A kind is a number of bytes, as in gfortran. */
final class Kinds {
    private static final List<Storage> INTEGERS = List.of(Storage.INT8, Storage.INT16, Storage.INT32, Storage.INT64);
    private static final List<Storage> REALS = List.of(Storage.FLOAT, Storage.DOUBLE);
    private static final int DEFAULT = 4;

    private Kinds() {}

    static Storage storage(TypeName type, Expressions expressions) {
        return switch (type.base()) {
            case LOGICAL -> Storage.BOOLEAN;
            case DOUBLE_PRECISION -> Storage.DOUBLE;
            case INTEGER, REAL -> storage(type.base(), type.kind() == null ? DEFAULT : expressions.whole(type.kind()));
            default -> throw new Unanalysable("a value of type " + type.base().title());
        };
    }

    static Storage storage(Keyword base, long kind) {
        return (base == Keyword.INTEGER ? INTEGERS : REALS)
                .stream()
                        .filter(storage -> storage.bytes() == kind)
                        .findFirst()
                        .orElseThrow(() -> new Unanalysable(base.title() + " of kind " + kind));
    }

    /** A real with no D and no kind has single precision, whatever it is then used for. */
    static Expr literal(Term.Numeral numeral, Expressions expressions) {
        String[] parts = numeral.text().split("_", 2);
        String digits = parts[0];
        long kind = digits.contains("q") ? 16 : digits.contains("d") ? 8 : DEFAULT;
        if (parts.length > 1) {
            kind = parts[1].matches("[0-9]{1,2}")
                    ? Integer.parseInt(parts[1])
                    : expressions.whole(new Term.Name(parts[1], numeral.span()));
        }
        if (digits.chars().allMatch(Character::isDigit)) {
            Storage storage = storage(Keyword.INTEGER, kind);
            BigInteger value = new BigInteger(digits);
            if (value.bitLength() < storage.bytes() * Byte.SIZE) {
                return Exprs.constant(storage.type(), value.longValue());
            }
        } else {
            Type type = storage(Keyword.REAL, kind).type();
            String decimal = digits.replace('d', 'e').replace('q', 'e');
            double value = type == Type.Scalar.REAL ? Float.parseFloat(decimal) : Double.parseDouble(decimal);
            if (Double.isFinite(value)) {
                return Exprs.number(type, value);
            }
        }
        throw new CompileError(numeral.span(), "this number is too large for its kind");
    }

    /** KIND, HUGE, TINY or EPSILON of a variable that is stored so. */
    static Optional<Expr> inquire(String function, Storage storage) {
        boolean single = storage == Storage.FLOAT;
        Type type = storage.type();
        if (function.equals("kind")) {
            return Optional.of(Expr.Constant.of(storage == Storage.BOOLEAN ? DEFAULT : storage.bytes()));
        } else if (REALS.contains(storage)) {
            return Optional.of(Exprs.number(
                    type,
                    switch (function) {
                        case "huge" -> single ? Float.MAX_VALUE : Double.MAX_VALUE;
                        case "tiny" -> single ? Float.MIN_NORMAL : Double.MIN_NORMAL;
                        default -> single ? Math.ulp(1f) : Math.ulp(1d);
                    }));
        }
        return INTEGERS.contains(storage) && function.equals("huge")
                ? Optional.of(Exprs.constant(type, Long.MAX_VALUE >> (Long.SIZE - storage.bytes() * Byte.SIZE)))
                : Optional.empty();
    }

    static int selectedReal(long precision, long range) {
        if (precision > 15 || range > 307) {
            throw new Unanalysable("a real that is wider than double precision");
        }
        return precision <= 6 && range <= 37 ? 4 : 8;
    }

    static int selectedInteger(long range) {
        return range <= 2 ? 1 : range <= 4 ? 2 : range <= 9 ? 4 : range <= 18 ? 8 : 16;
    }
}
