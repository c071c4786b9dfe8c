package ropewalk.codegen.procedure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.types.Type;

/**
 * A dense array as a buffer and the arithmetic that finds its elements. Bounds are fixed when it comes into being.
 *
 * @param extents in the order of the subscripts; an open one that no subscript needs is 0
 */
public record FlatArray(Declaration declaration, Variable buffer, Expr start, List<Expr> lows, List<Expr> extents) {
    static final Expr ZERO = Expr.Constant.of(0);

    /** Gives the extent that a declaration leaves open. */
    interface OpenExtents {
        Expr at(int dimension);
    }

    /** Adds the statements that fix the bounds, which are first passed through {@code flat}. */
    static FlatArray of(
            Declaration declaration, Expr start, OpenExtents open, UnaryOperator<Expr> flat, List<Statement> out) {
        String name = declaration.variable().name();
        List<Expr> lows = new ArrayList<>();
        List<Expr> extents = new ArrayList<>();
        for (Declaration.Dimension dimension : declaration.dimensions()) {
            int k = lows.size();
            @Nullable Expr extent = dimension.extent();
            lows.add(fixed(flat.apply(dimension.low()), name + "_low" + (k + 1), out));
            extents.add(fixed(
                    extent == null ? open.at(k) : Exprs.maximum(ZERO, flat.apply(extent)),
                    name + "_size" + (k + 1),
                    out));
        }
        Variable buffer =
                new Variable(name, new Type.Buffer(declaration.storage().type()));
        return new FlatArray(declaration, buffer, start, List.copyOf(lows), List.copyOf(extents));
    }

    private static Expr fixed(Expr value, String name, List<Statement> out) {
        Expr narrow = Exprs.cast(value, Type.Scalar.INTEGER);
        if (narrow instanceof Expr.Constant) {
            return narrow;
        }
        Variable kept = new Variable(name, Type.Scalar.INTEGER);
        out.add(new Statement.Let(kept, narrow));
        return kept;
    }

    /** The number of elements, as a long. */
    public Expr size() {
        return extents.stream()
                .map(extent -> Exprs.cast(extent, Type.Scalar.LONG))
                .reduce(Exprs::multiply)
                .orElseThrow();
    }

    Statement allocation() {
        return new Statement.Let(
                buffer, new Expr.Apply(Primitive.NEW_BUFFER, List.of(size()), buffer.type(), declaration.span()));
    }

    Statement release() {
        return new Statement.Perform(Expr.Apply.of(Primitive.FREE_BUFFER, Type.Scalar.NULL, buffer));
    }

    /** Where an element is in the buffer. */
    public Expr indexOf(List<Expr> subscripts) {
        List<Expr> indices = new ArrayList<>();
        for (int k = 0; k < subscripts.size(); k++) {
            indices.add(Exprs.subtract(Exprs.cast(subscripts.get(k), Type.Scalar.INTEGER), lows.get(k)));
        }
        List<Expr> ordered = declaration.slowestFirst(indices);
        List<Expr> lengths = declaration.slowestFirst(extents);
        Expr index = ordered.get(0);
        for (int k = 1; k < ordered.size(); k++) {
            index = Exprs.add(Exprs.multiply(index, lengths.get(k)), ordered.get(k));
        }
        return Exprs.add(start, index);
    }

    Expr load(Expr index) {
        return Expr.Apply.of(Primitive.LOAD, declaration.storage().type(), buffer, index);
    }

    Statement store(Expr index, Expr value) {
        return new Statement.Store(buffer, index, Conversions.stored(value, declaration.storage()));
    }
}
