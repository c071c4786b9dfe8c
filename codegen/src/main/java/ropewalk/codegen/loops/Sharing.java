package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * Shares a row instead of copying it. Where a test that is the same along a new row leaves each element as it is in a
 * row of another array, and that row has the same bounds, the new row is that one.
 */
final class Sharing {
    private static final int LARGEST_BODY = 300;

    private final Variable row;
    private final InnerLoop loop;

    private Sharing(Variable row, Statement.For loop) {
        this.row = row;
        this.loop = new InnerLoop(loop);
    }

    static List<Statement> apply(List<Statement> block) {
        List<Statement> out = new ArrayList<>();
        for (Statement original : block) {
            Statement statement = Rewrite.blocks(original, Sharing::apply);
            if (statement instanceof Statement.For loop
                    && !out.isEmpty()
                    && out.get(out.size() - 1) instanceof Statement.Let let
                    && fills(loop, let)) {
                out.remove(out.size() - 1);
                out.addAll(new Sharing(let.target(), loop).shared(let).orElse(List.of(let, loop)));
            } else {
                out.add(statement);
            }
        }
        return out;
    }

    /** Whether all that a loop does is to store each element of a new array. */
    private static boolean fills(Statement.For loop, Statement.Let let) {
        List<Statement> body = loop.body();
        return Exprs.same(
                        let.value(),
                        Expr.Apply.of(Primitive.ALLOCATE, let.target().type(), loop.low(), loop.high()))
                && Exprs.isHarmless(loop.low())
                && Exprs.isHarmless(loop.high())
                && InnerLoop.isCounted(loop)
                && InnerLoop.isScalarWork(body)
                && Trees.subexpressions(body).count() <= LARGEST_BODY
                && Trees.bound(body).containsAll(Trees.assigned(body))
                && Trees.statements(body)
                                .filter(Statement.Store.class::isInstance)
                                .count()
                        == 1
                && body.get(body.size() - 1) instanceof Statement.Store store
                && store.array().equals(let.target())
                && store.index().equals(loop.index());
    }

    private Optional<List<Statement>> shared(Statement.Let allocation) {
        Map<Variable, Expr> known = new HashMap<>();
        List<Statement> rest = new ArrayList<>();
        for (Statement statement : loop.body()) {
            Statement plain = Trees.substitute(List.of(statement), known).get(0);
            if (plain instanceof Statement.Let let
                    && Exprs.isHarmless(let.value())
                    && Trees.subexpressions(let.value()).count() <= LARGEST_BODY) {
                known.put(let.target(), let.value());
            } else if (!(plain instanceof Statement.Declare)) {
                rest.add(plain);
            }
        }
        Expr value = ((Statement.Store) rest.get(rest.size() - 1)).value();
        if (rest.size() == 2 && rest.get(0) instanceof Statement.If choice) {
            value = Exprs.choose(
                    choice.condition(), onlyValue(choice.then(), value), onlyValue(choice.otherwise(), value));
        } else if (rest.size() > 1) {
            return Optional.empty();
        }
        if (!(value instanceof Expr.Apply choice)
                || !Exprs.is(choice, Primitive.CHOOSE)
                || !Exprs.isHarmless(choice.operand(0))) {
            return Optional.empty();
        }
        for (boolean holds : List.of(true, false)) {
            Expr certain = certain(choice.operand(0), holds);
            if (!certain.equals(Exprs.FALSE)
                    && choice.operand(holds ? 1 : 2) instanceof Expr.Apply element
                    && Exprs.is(element, Primitive.ELEMENT)
                    && element.operand(1).equals(loop.index())
                    && element.operand(0).type().equals(row.type())
                    && isRow(element.operand(0))) {
                return Optional.of(shared(allocation, certain, (Expr.Apply) element.operand(0)));
            }
        }
        return Optional.empty();
    }

    /** What an arm gives a variable, if that is all that it does, and otherwise the variable, of which nothing is known. */
    private static Expr onlyValue(List<Statement> arm, Expr variable) {
        return arm.size() == 1
                        && arm.get(0) instanceof Statement.Assign assign
                        && assign.target().equals(variable)
                ? assign.value()
                : new Variable("unknown", variable.type());
    }

    /** A test, made before the loop, under which a condition has an outcome at every index. */
    private Expr certain(Expr condition, boolean holds) {
        if (loop.isSteady(condition)) {
            return holds ? condition : Exprs.not(condition);
        } else if (condition instanceof Expr.Apply test && Exprs.is(test, Primitive.NOT)) {
            return certain(test.operand(0), !holds);
        } else if (condition instanceof Expr.Apply test
                && (Exprs.is(test, Primitive.AND) || Exprs.is(test, Primitive.OR))) {
            Expr left = certain(test.operand(0), holds);
            Expr right = certain(test.operand(1), holds);
            return Exprs.is(test, Primitive.AND) == holds ? Exprs.and(left, right) : Exprs.or(left, right);
        }
        return Exprs.FALSE;
    }

    private boolean isRow(Expr array) {
        return array instanceof Expr.Apply element
                && Exprs.is(element, Primitive.ELEMENT)
                && loop.isSteady(element.operand(1))
                && (element.operand(0) instanceof Variable whole ? loop.isSteady(whole) : isRow(element.operand(0)));
    }

    private List<Statement> shared(Statement.Let allocation, Expr certain, Expr.Apply source) {
        Variable old = new Variable("unchanged", source.type());
        Variable same = new Variable("same", source.type());
        Variable fresh = new Variable(row.name(), row.type());
        Expr fits = Exprs.and(
                Expr.Apply.of(Primitive.COVERS, Type.Scalar.BOOLEAN, old, loop.low(), loop.high(), Expr.Constant.of(0)),
                Exprs.and(
                        Exprs.equal(Exprs.lowerBound(old), loop.low()),
                        Exprs.equal(Exprs.upperBound(old), loop.high())));
        List<Statement> build = new ArrayList<>(Rewrite.rename(List.of(allocation, loop.loop()), Map.of(row, fresh)));
        build.add(new Statement.Assign(row, fresh));
        return List.of(
                new Statement.Declare(row),
                new Statement.Let(old, Exprs.peeked(source)),
                new Statement.If(
                        Exprs.and(certain, fits),
                        List.of(new Statement.Let(same, source), new Statement.Assign(row, same)),
                        build));
    }
}
