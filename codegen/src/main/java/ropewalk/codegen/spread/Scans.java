package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;
import ropewalk.spread.Axes;
import ropewalk.types.Type;

/** Code that goes through a set a row at a time, or finds its ends. A point may be met more than once. */
final class Scans {
    /** The first and the last value of a coordinate; the last is the lesser if there are none. */
    record Ends(Expr low, Expr high) {}

    /** What to do with so many consecutive points along the last dimension, from a first one on. */
    interface Rows extends BiFunction<List<Expr>, Expr, List<Statement>> {}

    private static final Expr ONE = Calls.wide(Calls.ONE);

    private Scans() {}

    static List<Statement> rows(IntegerSet set, Forms forms, Rows rows) {
        return rows(LoopGenerator.cover(set), forms, rows);
    }

    private static List<Statement> rows(LoopTree tree, Forms forms, Rows rows) {
        if (tree instanceof LoopTree.Sequence sequence) {
            return sequence.parts().stream()
                    .flatMap(part -> rows(part, forms, rows).stream())
                    .toList();
        } else if (tree instanceof LoopTree.Guard guard) {
            return List.of(Calls.when(forms.all(guard.conditions()), rows(guard.body(), forms, rows)));
        } else if (tree instanceof LoopTree.Visit visit) {
            return rows.apply(visit.point().stream().map(forms::of).toList(), ONE);
        }
        LoopTree.Loop loop = (LoopTree.Loop) tree;
        Expr low = forms.lower(loop.lower());
        Expr high = forms.upper(loop.upper());
        if (low.equals(high)) {
            return rows(loop.body(), forms.with(Map.of(loop.variable(), low)), rows);
        } else if (loop.step() == 1 && loop.body() instanceof LoopTree.Visit visit && isRow(visit, loop.variable())) {
            Variable from = new Variable("from", Type.Scalar.LONG);
            List<Statement> out = new ArrayList<>();
            if (!(low instanceof Expr.Constant)) {
                out.add(new Statement.Let(from, low));
            }
            Expr first = out.isEmpty() ? low : from;
            Forms atFirst = forms.with(Map.of(loop.variable(), first));
            out.addAll(rows.apply(
                    visit.point().stream().map(atFirst::of).toList(), Exprs.add(Exprs.subtract(high, first), 1)));
            return out;
        }
        Variable index = new Variable(nameOf(loop.variable()), Type.Scalar.LONG);
        return List.of(new Statement.For(
                index,
                low,
                high,
                Math.toIntExact(loop.step()),
                rows(loop.body(), forms.with(loop.variable(), index), rows)));
    }

    private static boolean isRow(LoopTree.Visit visit, String variable) {
        List<Affine> point = visit.point();
        return !point.isEmpty()
                && point.get(point.size() - 1).coefficient(variable) == 1
                && point.stream()
                                .filter(form -> form.coefficient(variable) != 0)
                                .count()
                        == 1;
    }

    private static String nameOf(String dimension) {
        return dimension.equals(Axes.ELEMENT.name(0)) ? "row" : dimension.replace("#", "");
    }

    /** Adds the statements that find the ends of a set with one dimension and no floors. */
    static Ends ends(IntegerSet line, Forms forms, String name, List<Statement> out) {
        LoopTree tree = LoopGenerator.cover(line);
        Variable low = new Variable(name + "_low", Type.Scalar.LONG);
        Variable high = new Variable(name + "_high", Type.Scalar.LONG);
        if (tree instanceof LoopTree.Loop only) {
            return new Ends(fixed(low, forms.lower(only.lower()), out), fixed(high, forms.upper(only.upper()), out));
        }
        out.addAll(List.of(
                new Statement.Declare(low),
                new Statement.Declare(high),
                new Statement.Assign(low, Calls.wide(Calls.ZERO)),
                new Statement.Assign(high, Exprs.constant(Type.Scalar.LONG, -1))));
        List<LoopTree> pieces = tree instanceof LoopTree.Sequence sequence ? sequence.parts() : List.of(tree);
        for (LoopTree piece : pieces) {
            LoopTree.Loop loop = (LoopTree.Loop) (piece instanceof LoopTree.Guard guard ? guard.body() : piece);
            Expr first = forms.lower(loop.lower());
            Expr last = forms.upper(loop.upper());
            Expr holds = Exprs.and(
                    piece instanceof LoopTree.Guard guard ? forms.all(guard.conditions()) : Exprs.TRUE,
                    first.equals(last) ? Exprs.TRUE : Exprs.lessEqual(first, last));
            List<Statement> take = List.of(new Statement.Assign(low, first), new Statement.Assign(high, last));
            List<Statement> widen = List.of(
                    new Statement.Assign(low, Exprs.minimum(low, first)),
                    new Statement.Assign(high, Exprs.maximum(high, last)));
            out.add(Calls.when(
                    holds,
                    piece.equals(pieces.get(0))
                            ? take
                            : List.of(new Statement.If(Exprs.less(high, low), take, widen))));
        }
        return new Ends(low, high);
    }

    private static Expr fixed(Variable name, Expr value, List<Statement> out) {
        if (!(value instanceof Expr.Apply)) {
            return value;
        }
        out.add(new Statement.Let(name, value));
        return name;
    }
}
