package ropewalk.codegen.sisal;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Statement.Forall;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.nest.Shape;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Makes the part of an array that a rank has computed into one with the full bounds, and blanks for the other ranks' elements. */
final class Widening {
    /** One subscript of the array. Its bounds may read the subscripts before it. */
    record Dimension(Variable index, Expr low, Expr high) {}

    private final List<Dimension> dimensions;
    private final int deciding;
    private final Expr isOwn;

    /**
     * Starts from the dimensions whose bounds every rank knows.
     *
     * @param deciding how many of them {@code isOwn} reads
     */
    Widening(List<Dimension> known, int deciding, Expr isOwn) {
        this.dimensions = new ArrayList<>(known);
        this.deciding = deciding;
        this.isOwn = isOwn;
    }

    /** Statements that introduce {@code whole}; {@code share} gives those that bring all of an array to every rank. */
    List<Statement> of(Variable whole, Variable part, Function<Variable, List<Statement>> share) {
        List<Statement> body = new ArrayList<>();
        while (dimensions.size() < Shape.rankOf(part.type())) {
            Expr row = at(part, dimensions.size());
            Expr low = shared("lows", Exprs.lowerBound(row), share, body);
            Expr high = shared("highs", Exprs.upperBound(row), share, body);
            dimensions.add(new Dimension(Context.integer("a" + (dimensions.size() + 1)), low, high));
        }
        Expr own = at(part, deciding);
        List<Statement> perElement = new ArrayList<>();
        Expr blank = blank(own.type(), deciding, perElement);
        Set<Variable> indices = dimensions.stream().map(Dimension::index).collect(Collectors.toSet());
        if (perElement.isEmpty() && blank instanceof Expr.Apply && !Trees.reads(blank, indices)) {
            Variable alike = new Variable("blank", blank.type());
            body.add(new Statement.Let(alike, blank));
            blank = alike;
        }
        body.add(new Statement.Comment("The elements of the other ranks stay blank.", Span.NONE));
        body.add(gathering(whole, 0, deciding, perElement, Exprs.choose(isOwn, own, blank)));
        return body;
    }

    /** One bound of the rows in the next dimension, which at first only the rank that has computed a row knows. */
    private Expr shared(String name, Expr bound, Function<Variable, List<Statement>> share, List<Statement> body) {
        Type type = Type.Scalar.INTEGER;
        for (int d = 0; d < dimensions.size(); d++) {
            type = new Type.ArrayOf(type);
        }
        Variable bounds = new Variable(name, type);
        body.add(gathering(bounds, 0, dimensions.size(), List.of(), Exprs.choose(isOwn, bound, Expr.Constant.of(0))));
        body.addAll(share.apply(bounds));
        return at(bounds, dimensions.size());
    }

    private Expr at(Expr array, int subscripts) {
        return subscripts == 0
                ? array
                : Exprs.element(
                        at(array, subscripts - 1),
                        dimensions.get(subscripts - 1).index(),
                        Span.NONE);
    }

    /** A part of the array from a dimension inwards, with its bounds and no values. Rows that are alike are shared. */
    private Expr blank(Type type, int from, List<Statement> before) {
        if (type instanceof Type.Scalar scalar) {
            return Helpers.zero(scalar);
        }
        List<Statement> within = new ArrayList<>();
        Expr element = blank(Exprs.elementType(type), from + 1, within);
        Dimension dimension = dimensions.get(from);
        if (within.isEmpty() && !Trees.reads(element, Set.of(dimension.index()))) {
            return Expr.Apply.of(Primitive.FILL, type, dimension.low(), dimension.high(), element);
        }
        Variable blank = new Variable("blank", type);
        before.add(gathering(blank, from, from + 1, within, element));
        return blank;
    }

    /** Loops that build an array over the dimensions from one up to, but not including, another. */
    private Forall gathering(Variable array, int from, int to, List<Statement> innermost, Expr element) {
        List<Statement> body = innermost;
        Expr value = element;
        if (from + 1 < to) {
            Variable row = new Variable("row", Exprs.elementType(array.type()));
            body = List.of(gathering(row, from + 1, to, innermost, element));
            value = row;
        }
        Dimension dimension = dimensions.get(from);
        LoopResult result = new LoopResult.Gather(array, value, null, dimension.low());
        return new Forall(dimension.index(), dimension.low(), dimension.high(), body, List.of(result), Span.NONE);
    }
}
