package ropewalk.sisal.draft;

import org.jspecify.annotations.Nullable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * One value of an expression.
 *
 * @param span the expression, for messages about this use of the value
 */
public record Value(Origin origin, Type type, @Nullable String name, Span span) {
    public static Value literal(String text, Type type, Span span) {
        return new Value(new Origin.Literal(text), type, null, span);
    }

    public Value named(@Nullable String newName) {
        return new Value(origin, type, newName, span);
    }

    public Value at(Span use) {
        return new Value(origin, type, name, use);
    }

    public Value from(Origin newOrigin) {
        return new Value(newOrigin, type, name, span);
    }

    /** All the values that this one takes in a loop. */
    public Value multiple() {
        return new Value(origin, new Type.Multiple(type), name, span);
    }
}
