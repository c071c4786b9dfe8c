package ropewalk.ir;

import java.util.List;
import ropewalk.source.Span;

/** One step of a routine. A variable is in scope from the statement that introduces it to the end of its list. */
public sealed interface Statement {
    /** Introduces a variable that is never assigned again. */
    record Let(Variable target, Expr value) implements Statement {}

    /** Introduces a variable that is assigned later: the result of an if, or a value carried round a loop. */
    record Declare(Variable target) implements Statement {}

    record Assign(Variable target, Expr value) implements Statement {}

    /** Writes one element, known to be within bounds, of an array that is still being built or of a buffer. */
    record Store(Expr array, Expr index, Expr value) implements Statement {}

    /** Calls a routine and introduces its results. */
    record Call(List<Variable> results, String routine, List<Expr> arguments, Span span) implements Statement {}

    /** Evaluates an expression for its effect or its fault. */
    record Perform(Expr effect) implements Statement {}

    record If(Expr condition, List<Statement> then, List<Statement> otherwise) implements Statement {}

    /** Runs {@code head}, leaves unless the condition holds, runs {@code body}, and repeats. The head's variables stay in scope for both. */
    record While(List<Statement> head, Expr condition, List<Statement> body, Span span) implements Statement {}

    /** Counts from {@code low} to {@code high}, both included and evaluated once, by a positive step. */
    record For(Variable index, Expr low, Expr high, int step, List<Statement> body) implements Statement {}

    /** One level of a loop whose iterations are independent. It introduces the targets of its results. */
    record Forall(Variable index, Expr low, Expr high, List<Statement> body, List<LoopResult> results, Span span)
            implements Statement {}

    /** A line of explanation for the reader of the generated code. */
    record Comment(String text, Span span) implements Statement {}
}
