package ropewalk.optimise.flow;

import org.jspecify.annotations.Nullable;
import ropewalk.if1.Operand.Literal;

/** A value: a constant, a parameter, or the result of a task. Equal only to itself. */
public final class Wire {
    final @Nullable Operation source;
    final @Nullable Literal literal;
    /** What the user calls a generated or a loop-carried value. */
    @Nullable
    String name;

    @Nullable
    Wire replacement;

    @Nullable
    String replacementName;

    boolean takesReplacementName;

    Wire(@Nullable Operation source, @Nullable Literal literal) {
        this.source = source;
        this.literal = literal;
    }

    Wire() {
        this(null, null);
    }

    /** Redirects every use of this wire, wherever it is. */
    public void replaceBy(Wire other) {
        replacement = other;
    }

    /** Redirects every use of this wire. One that has no name takes the other's. */
    public void replaceBy(Use other) {
        replacement = other.wire();
        replacementName = other.name();
    }

    /** Redirects every use of this wire, and gives each the other's name if it has one. */
    public void become(Use other) {
        replaceBy(other);
        takesReplacementName = replacementName != null;
    }
}
