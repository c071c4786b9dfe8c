package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Relation;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Walks one slice from its source. A chain follows its only successor. A tree is walked depth first, and needs no stack,
 * as a point's parent and next sibling can be computed.
 */
final class Walks {
    private final SetLowering sets;
    private final Relation successors;
    private final List<String> names;
    private final List<Variable> position = new ArrayList<>();
    private final Variable moved = new Variable("moved", Type.Scalar.BOOLEAN);

    /** The names are those of a point's coordinates. */
    Walks(SetLowering sets, Relation successors, List<String> names) {
        this.sets = sets;
        this.successors = successors;
        this.names = names;
        names.forEach(name -> position.add(new Variable(name + "_next", Type.Scalar.LONG)));
    }

    List<Statement> from(List<Expr> source, Function<List<Expr>, List<Statement>> visitor) {
        List<Statement> out = new ArrayList<>();
        for (int k = 0; k < source.size(); k++) {
            out.addAll(declared(position.get(k), source.get(k)));
        }
        out.addAll(declared(moved, Exprs.TRUE));
        if (Home.isSingleValued(successors)) {
            out.add(new Statement.While(List.of(), moved, step(successors, visitor), Span.NONE));
            return out;
        }
        Variable depth = new Variable("depth", Type.Scalar.INTEGER);
        Expr below = Exprs.less(Expr.Constant.of(0), depth);
        List<Statement> up = new ArrayList<>(step(successors.inverse(), point -> List.of()));
        up.add(new Statement.Assign(moved, Exprs.FALSE));
        up.add(new Statement.Assign(depth, Exprs.add(depth, -1)));
        List<Statement> across = new ArrayList<>(step(nextSibling(), point -> List.of()));
        across.add(new Statement.If(Exprs.not(moved), up, List.of()));
        List<Statement> round = new ArrayList<>(step(successors.lexicographicMinimum(), visitor));
        round.add(new Statement.If(moved, List.of(new Statement.Assign(depth, Exprs.add(depth, 1))), List.of()));
        round.add(new Statement.While(List.of(), Exprs.and(Exprs.not(moved), below), across, Span.NONE));
        out.addAll(declared(depth, Expr.Constant.of(0)));
        out.add(new Statement.While(List.of(), moved, round, Span.NONE));
        return out;
    }

    private static List<Statement> declared(Variable variable, Expr value) {
        return List.of(new Statement.Declare(variable), new Statement.Assign(variable, value));
    }

    /** Visits the position, then moves it along a single-valued relation if it can. */
    private List<Statement> step(Relation relation, Function<List<Expr>, List<Statement>> visitor) {
        List<Statement> out = new ArrayList<>();
        List<Expr> point = new ArrayList<>();
        for (int k = 0; k < names.size(); k++) {
            Variable coordinate = new Variable(names.get(k), Type.Scalar.LONG);
            out.add(new Statement.Let(coordinate, position.get(k)));
            point.add(coordinate);
        }
        out.addAll(visitor.apply(point));
        out.add(new Statement.Assign(moved, Exprs.FALSE));
        out.addAll(sets.scan(relation.pairs(), point, next -> {
            List<Statement> move = new ArrayList<>();
            for (int k = 0; k < next.size(); k++) {
                move.add(new Statement.Assign(position.get(k), next.get(k)));
            }
            move.add(new Statement.Assign(moved, Exprs.TRUE));
            return move;
        }));
        return out;
    }

    private Relation nextSibling() {
        Relation siblings = successors.inverse().andThen(successors);
        Relation later = Relation.empty(siblings.inputs(), siblings.outputs());
        List<Constraint> equalSoFar = new ArrayList<>();
        for (int k = 0; k < names.size(); k++) {
            Affine own = Affine.variable(siblings.inputs().get(k));
            Affine other = Affine.variable(siblings.outputs().get(k));
            later = later.union(
                    siblings.intersect(equalSoFar).intersect(List.of(Constraint.atLeast(other, own.plus(1)))));
            equalSoFar.add(Constraint.equal(own, other));
        }
        return later.lexicographicMinimum();
    }
}
