package ropewalk.ir;

import java.util.List;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** A typed expression tree. */
public sealed interface Expr permits Variable, Expr.Constant, Expr.Apply {
    Type type();

    /**
     * A scalar or a string. The value is a Boolean, Character, Integer, Long, Float or Double as the type says, a
     * String for an array of characters, and {@link #NIL}'s for the null type.
     */
    record Constant(Type type, Object value) implements Expr {
        public static final Constant NIL = new Constant(Type.Scalar.NULL, "nil");

        public static Constant of(int value) {
            return new Constant(Type.Scalar.INTEGER, value);
        }

        public static Constant of(boolean value) {
            return new Constant(Type.Scalar.BOOLEAN, value);
        }

        public static Constant of(String text) {
            return new Constant(new Type.ArrayOf(Type.Scalar.CHARACTER), text);
        }
    }

    /** An operation on operands; {@code span} is where a fault in it is reported. */
    record Apply(Operation operation, List<Expr> operands, Type type, Span span) implements Expr {
        public static Apply of(Operation operation, Type type, Expr... operands) {
            return new Apply(operation, List.of(operands), type, Span.NONE);
        }

        public Expr operand(int index) {
            return operands.get(index);
        }

        public Apply with(List<Expr> newOperands) {
            return new Apply(operation, newOperands, type, span);
        }
    }
}
