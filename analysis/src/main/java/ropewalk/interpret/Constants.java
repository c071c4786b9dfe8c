package ropewalk.interpret;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ropewalk.if1.Literals;
import ropewalk.if1.Operand.Literal;
import ropewalk.types.Type;

/** The values of literals, and the zero of each type. */
final class Constants {
    private Constants() {}

    /** Names of functions and reductions, and {@code error}, have no value and give nil. */
    static Value of(Literal literal) {
        if (Literals.isError(literal) || literal.type() instanceof Type.Signature) {
            return Value.Nil.NIL;
        }
        if (!(literal.type() instanceof Type.Scalar scalar)) {
            return new Value.Array(
                    1,
                    Literals.stringValue(literal)
                            .chars()
                            .<Value>mapToObj(Value.Char::new)
                            .toList());
        }
        return switch (scalar) {
            case BOOLEAN -> new Value.Bool(Literals.booleanValue(literal));
            case CHARACTER -> new Value.Char(Literals.characterValue(literal));
            case INTEGER, LONG -> new Value.Int(Literals.integerValue(literal));
            case REAL -> new Value.Real(Literals.realValue(literal));
            case DOUBLE -> new Value.DoubleReal(Literals.doubleValue(literal));
            case NULL -> Value.Nil.NIL;
        };
    }

    /** What {@code value of} gives when there are no values. Empty if the type has no finite value at all. */
    static Optional<Value> zero(Type type) {
        return zero(type, List.of());
    }

    /** A union takes its first tag that does not lead back to one of the {@code enclosing} unions. */
    private static Optional<Value> zero(Type type, List<Type> enclosing) {
        if (type instanceof Type.RecordOf record) {
            List<Value> fields = record.fields().stream()
                    .flatMap(field -> zero(field.type(), enclosing).stream())
                    .toList();
            return fields.size() == record.fields().size() ? Optional.of(new Value.Rec(fields)) : Optional.empty();
        }
        if (type instanceof Type.UnionOf union) {
            List<Type> within = new ArrayList<>(enclosing);
            within.add(union);
            for (int tag = 0; tag < union.tags().size() && !enclosing.contains(union); tag++) {
                Optional<Value> payload = zero(union.tags().get(tag).type(), within);
                if (payload.isPresent()) {
                    return Optional.of(new Value.Union(tag, payload.get()));
                }
            }
            return Optional.empty();
        }
        return Optional.of(type instanceof Type.Scalar scalar ? zeroOf(scalar) : new Value.Array(1, List.of()));
    }

    private static Value zeroOf(Type.Scalar scalar) {
        return switch (scalar) {
            case BOOLEAN -> new Value.Bool(false);
            case CHARACTER -> new Value.Char(0);
            case INTEGER, LONG -> new Value.Int(0);
            case REAL -> new Value.Real(0);
            case DOUBLE -> new Value.DoubleReal(0);
            case NULL -> Value.Nil.NIL;
        };
    }
}
