package ropewalk.procedure;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Builds and takes apart the places that steps read and write: scalar variables, and the cells of dense arrays. */
public final class Cells {
    private Cells() {}

    /** One element of an array, or with no subscripts the variable itself. */
    public static Expr of(Variable variable, List<Expr> subscripts, Span span) {
        return subscripts.isEmpty()
                ? variable
                : new Expr.Apply(
                        Primitive.CELL,
                        Stream.concat(Stream.of(variable), subscripts.stream()).toList(),
                        ((Type.Dense) variable.type()).element(),
                        span);
    }

    /** The variable that an expression is, or is a cell of. */
    public static Optional<Variable> rootOf(Expr expression) {
        Expr root = Exprs.is(expression, Primitive.CELL) ? ((Expr.Apply) expression).operand(0) : expression;
        return root instanceof Variable variable ? Optional.of(variable) : Optional.empty();
    }

    public static boolean isPlace(Expr expression) {
        return rootOf(expression).isPresent();
    }

    public static Variable variableOf(Expr place) {
        return rootOf(place).orElseThrow();
    }

    /** None for a variable. */
    public static List<Expr> subscriptsOf(Expr place) {
        return place instanceof Expr.Apply cell
                ? cell.operands().subList(1, cell.operands().size())
                : List.of();
    }
}
