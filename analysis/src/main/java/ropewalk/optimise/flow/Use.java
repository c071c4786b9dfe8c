package ropewalk.optimise.flow;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Literals;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand.Literal;
import ropewalk.types.Type;

/** One reading of a wire, under the name that the source gives it there. It follows the wire's replacements. */
public final class Use {
    private Wire wire;
    private final Type type;
    private @Nullable String name;

    public Use(Wire wire, Type type, @Nullable String name) {
        this.wire = wire;
        this.type = type;
        this.name = name;
    }

    public static Use of(Literal literal) {
        return new Use(new Wire(null, literal), literal.type(), literal.name());
    }

    public Wire wire() {
        follow();
        return wire;
    }

    public Type type() {
        return type;
    }

    public @Nullable String name() {
        follow();
        return name;
    }

    public @Nullable Literal literal() {
        return wire().literal;
    }

    public OptionalInt integer() {
        Literal literal = literal();
        return literal != null && type.equals(Type.Scalar.INTEGER) && !Literals.isError(literal)
                ? OptionalInt.of(Literals.integerValue(literal))
                : OptionalInt.empty();
    }

    /** The operation that makes the value, if one does. */
    public @Nullable Operation source() {
        return wire().source;
    }

    /** The operation that makes the value, if it has this opcode. */
    public @Nullable Operation source(Opcode opcode) {
        Operation source = source();
        return source != null && source.opcode() == opcode ? source : null;
    }

    /** Equal for two uses of one wire, and for two constants that are spelt alike. */
    public Object identity() {
        Literal literal = literal();
        return literal == null ? wire : new Literal(literal.text(), type, null);
    }

    private void follow() {
        for (Wire next = wire.replacement; next != null; next = wire.replacement) {
            if (name == null || wire.takesReplacementName) {
                name = wire.replacementName;
            }
            wire = next;
        }
    }
}
