package ropewalk.ir;

/** What an {@link Expr.Apply} does. */
public sealed interface Operation permits Primitive, Operation.Support {
    /**
     * A method of the support library, called on the first operand, which is a handle. It may have effects, so it is
     * never moved, merged or dropped. It borrows its operands, and a counted value that it returns is the caller's.
     */
    record Support(String method) implements Operation {}
}
