package ropewalk.procedure;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.source.Span;

/** A statement of a procedure. Break, continue, switch and irregular loops are written with labels and jumps. */
public sealed interface Step {
    /** All of its text, with the steps inside it. Inside a macro's expansion, the text of the macro's call. */
    Span span();

    /** Begins a local's life, with no value. It lasts to the end of the list. An array's extents are evaluated here. */
    record Declare(Variable variable, Span span) implements Step {}

    /** The target is a scalar variable or a cell. The value has its type, and is narrowed to its {@link Storage}. */
    record Assign(Expr target, Expr value, Span span) implements Step {}

    record If(Expr condition, List<Step> then, List<Step> otherwise, Span span) implements Step {}

    /**
     * A counted loop. {@code first}, {@code last} and {@code step} are evaluated once, and the body does not assign the
     * counter, nor does anything jump into it. Afterwards the counter holds the first value that was past {@code last}.
     *
     * @param step what is added to the counter, so negative in a countdown
     * @param local whether the loop itself declares the counter, as in {@code for (int i = 0; ...)}
     */
    record Count(
            Variable counter,
            Expr first,
            Expr last,
            Expr step,
            Direction direction,
            boolean local,
            List<Step> body,
            Span span)
            implements Step {
        public Count withCounter(Variable other) {
            return new Count(other, first, last, step, direction, local, body, span);
        }

        public Count withBounds(Expr otherFirst, Expr otherLast) {
            return new Count(counter, otherFirst, otherLast, step, direction, local, body, span);
        }

        public Count withLocal(boolean other) {
            return new Count(counter, first, last, step, direction, other, body, span);
        }

        public Count withBody(List<Step> other) {
            return new Count(counter, first, last, step, direction, local, List.copyOf(other), span);
        }
    }

    /** Which side of a counted loop's {@code last} is past it. */
    enum Direction {
        UP,
        DOWN,
        /** As the sign of a step says, which is not known until the loop starts. */
        BY_STEP
    }

    record While(Expr condition, List<Step> body, Span span) implements Step {}

    /** Names are unique in a procedure. One that the front end made up starts with a dot. */
    record Label(String name, Span span) implements Step {}

    /** The label is in the same list or an enclosing one, or else in an arm of an {@link If} or a {@link While} there. */
    record Goto(String label, Span span) implements Step {}

    /**
     * An array argument is its variable, or the cell at which the callee's array starts. Where the callee's parameter is
     * a scalar that is passed by reference, a variable or a cell is shared with it, and any other value is copied.
     */
    record Call(String procedure, List<Expr> arguments, Span span) implements Step {}

    record Return(@Nullable Expr value, Span span) implements Step {}

    /** Ends the whole program. */
    record Stop(Span span) implements Step {}

    /** List-directed output of scalars, strings and whole arrays. */
    record Print(List<Expr> items, Span span) implements Step {}

    /**
     * What Ropewalk can only leave where it is, such as input, output or pointer arithmetic. It may read and write
     * the variables that it mentions, every global, and whatever is shared. Only the language's own compiler can run it.
     *
     * @param cause a noun phrase in the user's terms, such as "a call of printf"
     * @param calls the procedures that it names
     */
    record Opaque(String cause, Set<Variable> mentions, List<String> calls, Span span) implements Step {}

    /** The steps from {@code #pragma scop} to {@code #pragma endscop}. Its span takes in both lines. It opens no scope. */
    record Marked(List<Step> body, Span span) implements Step {}
}
