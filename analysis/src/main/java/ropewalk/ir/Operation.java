package ropewalk.ir;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** What an {@link Expr.Apply} does. */
public sealed interface Operation
        permits Primitive, MathFunction, Operation.Invoke, Operation.Support, Operation.Foreign {
    /** A call of a C or Fortran function for its value. It passes its arguments as a call statement does. */
    record Invoke(String procedure) implements Operation {}

    /**
     * A method of the support library, called on the first operand, which is a handle. It may have effects, so it is
     * never moved, merged or dropped. It borrows its operands, and a counted value that it returns is the caller's.
     */
    record Support(String method) implements Operation {
        public static final Expr RANK = Expr.Apply.of(Primitive.RANK, new Type.Handle("Rank"));

        /** The handle behind the {@code sm_} globals. */
        public static final Expr MESSAGES = Expr.Apply.of(new Support("messages"), new Type.Handle("Messages"), RANK);

        /** The handle through which the loop regions of an imperative program run on all ranks. */
        public static final Expr REGIONS = Expr.Apply.of(new Support("regions"), new Type.Handle("Regions"), RANK);

        public Expr on(Expr receiver, List<? extends Expr> arguments, Type result, Span span) {
            return new Expr.Apply(
                    this,
                    Stream.<Expr>concat(Stream.of(receiver), arguments.stream()).toList(),
                    result,
                    span);
        }

        /** The library's name for the way in which elements of a type are stored. */
        public static String kindOf(Type element) {
            if (element instanceof Type.Scalar scalar) {
                return (scalar == Type.Scalar.NULL ? Type.Scalar.BOOLEAN : scalar).name();
            }
            return "COUNTED";
        }
    }

    /** The user's C function, which borrows its operands and gives a scalar. It is all that the routine around it does. */
    record Foreign(String name) implements Operation {
        /** The C function that a routine stands for, if it does. */
        public static Optional<Foreign> calledBy(Routine routine) {
            return Stream.concat(Trees.subexpressions(routine.body()), routine.results().stream())
                    .flatMap(part -> part instanceof Expr.Apply apply && apply.operation() instanceof Foreign foreign
                            ? Stream.of(foreign)
                            : Stream.empty())
                    .findFirst();
        }
    }
}
