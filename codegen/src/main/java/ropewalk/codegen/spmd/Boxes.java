package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Operation;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.nest.Extent;
import ropewalk.nest.Nest;
import ropewalk.sets.Lists;
import ropewalk.types.Type;

/** Code that looks only at a nest's bounds. It loops over the levels that shape later ones, and takes the rest as a box. */
record Boxes(Nest nest, Forms forms) {
    /** Statements that introduce {@code target}: an array with the bounds of the first {@code levels} loops, and no elements. */
    List<Statement> hollow(Variable target, int levels) {
        return hollow(target, 0, levels);
    }

    private List<Statement> hollow(Variable target, int level, int levels) {
        if (isBox(level, levels)) {
            Type element = target.type();
            for (int inner = level; inner < levels; inner++) {
                element = Exprs.elementType(element);
            }
            List<Expr> arguments =
                    Lists.concat(List.of(Expr.Constant.of(Operation.Support.kindOf(element))), bounds(level, levels));
            return List.of(new Statement.Let(target, Support.call(Support.RANK, "hollow", target.type(), arguments)));
        }
        Variable index = index(level);
        Variable row = new Variable("row", Exprs.elementType(target.type()));
        List<Expr> range = bounds(level, level + 1);
        return List.of(new Statement.Forall(
                index,
                range.get(0),
                range.get(1),
                inside(level, index).hollow(row, level + 1, levels),
                List.of(new LoopResult.Gather(target, row, null, range.get(0))),
                nest.span()));
    }

    /** Has the rank count the iterations of the spine from a level on, where that level runs from low to high. */
    Statement count(String method, int level, Expr low, Expr high) {
        if (isBox(level, nest.depth())) {
            return Support.perform(
                    Support.RANK, method, Lists.concat(List.of(low, high), bounds(level + 1, nest.depth())));
        }
        Variable index = index(level);
        return new Statement.For(
                index, low, high, 1, List.of(inside(level, index).count(method, level + 1)));
    }

    Statement count(String method, int level) {
        List<Expr> range = bounds(level, level + 1);
        return count(method, level, range.get(0), range.get(1));
    }

    private Variable index(int level) {
        return new Variable(SizeValues.identifier(nest.iterators().get(level)), Type.Scalar.INTEGER);
    }

    private Boxes inside(int level, Variable index) {
        return new Boxes(nest, forms.with(nest.iterators().get(level), index));
    }

    private boolean isBox(int from, int to) {
        List<String> own = nest.iterators().subList(from, to);
        return nest.extents().subList(from, to).stream().noneMatch(extent -> extent.mentions(own));
    }

    private List<Expr> bounds(int from, int to) {
        List<Expr> bounds = new ArrayList<>();
        for (Extent extent : nest.extents().subList(from, to)) {
            bounds.add(forms.of(extent.low()));
            bounds.add(forms.of(extent.high()));
        }
        return bounds;
    }
}
