package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Runs the while loops of many iterations in the lanes of vector instructions. Their variables are kept in short
 * arrays. Every lane makes several passes at a time, and keeps their outcome if its test held before each. Once few
 * lanes go on, each finishes alone from the last values that it kept.
 */
final class Lanes {
    private static final int LANES = 32;
    private static final int FEWEST_BUSY = 6;
    /** The passes that a lane makes between loading its variables and storing them. */
    private static final int PASSES = 8;

    private static final Set<Primitive> BESIDES_ARITHMETIC = Set.of(
            Primitive.EQUAL,
            Primitive.NOT_EQUAL,
            Primitive.LESS,
            Primitive.LESS_EQUAL,
            Primitive.NOT,
            Primitive.AND,
            Primitive.OR,
            Primitive.CHOOSE,
            Primitive.CAST);

    private final Chain chain;
    private final Statement.While loop;
    private final Set<Variable> carried;
    /** For each variable of the prefix that the loop uses, the array of its lanes. */
    private final Map<Variable, Variable> arrays = new LinkedHashMap<>();

    private Lanes(Chain chain, Statement.While loop) {
        this.chain = chain;
        this.loop = loop;
        this.carried = Trees.assigned(loop.body());
        Set<Variable> own = new HashSet<>(Trees.bound(chain.prefix()));
        Trees.mentioned(List.of(loop)).stream()
                .filter(own::contains)
                .forEach(used -> arrays.put(used, new Variable(used.name() + "Lanes", new Type.ArrayOf(used.type()))));
    }

    static Optional<List<Statement>> apply(Chain chain) {
        return chain.inner() instanceof Statement.While loop
                ? Optional.of(new Lanes(chain, loop)).filter(Lanes::suit).map(Lanes::statements)
                : Optional.empty();
    }

    /** Every lane computes every pass, so nothing in one may fault. */
    private boolean suit() {
        return !carried.isEmpty()
                && loop.body().stream()
                        .allMatch(step -> step instanceof Statement.Let || step instanceof Statement.Assign)
                && arrays.keySet().stream()
                        .allMatch(used -> used.type() == Type.Scalar.INTEGER || Exprs.isFloating(used.type()))
                && Trees.subexpressions(List.<Statement>of(loop))
                        .allMatch(part -> !(part instanceof Expr.Apply apply)
                                || (apply.operation() instanceof Primitive primitive
                                        && !primitive.canFault(apply.operands())
                                        && (Vectors.isArithmetic(primitive)
                                                || BESIDES_ARITHMETIC.contains(primitive))));
    }

    private List<Statement> statements() {
        InnerLoop outer = chain.outer();
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement.Comment(
                "Take " + outer.index().name() + " " + LANES + " at a time, with their inner loops in vector lanes.",
                Span.NONE));
        arrays.values()
                .forEach(array -> statements.add(new Statement.Let(
                        array,
                        Expr.Apply.of(
                                Primitive.ALLOCATE, array.type(), Expr.Constant.of(0), Expr.Constant.of(LANES - 1)))));
        statements.add(Strips.tiles(outer.index().name(), outer.low(), outer.high(), LANES, this::group));
        return statements;
    }

    private List<Statement> group(Variable first, Variable last) {
        InnerLoop outer = chain.outer();
        Expr lane = Exprs.subtract(outer.index(), first);
        List<Statement> start = new ArrayList<>(chain.prefix());
        arrays.forEach((variable, array) -> start.add(new Statement.Store(array, lane, variable)));
        List<Statement> finish = new ArrayList<>(chain.prefix());
        carried.forEach(variable -> finish.add(new Statement.Assign(variable, load(variable, lane))));
        finish.add(loop);
        finish.addAll(chain.suffix());
        Variable busy = new Variable("busy", Type.Scalar.INTEGER);
        List<Statement> sweep =
                List.of(new Statement.Assign(busy, Expr.Constant.of(0)), outer.copy(first, last, passes(lane, busy)));
        return List.of(
                outer.copy(first, last, start),
                new Statement.Declare(busy),
                new Statement.Assign(busy, Exprs.add(Exprs.subtract(last, first), 1)),
                new Statement.While(
                        List.of(), Exprs.lessEqual(Expr.Constant.of(FEWEST_BUSY), busy), sweep, loop.span()),
                outer.copy(first, last, finish));
    }

    private Expr load(Variable variable, Expr lane) {
        return Exprs.element(Objects.requireNonNull(arrays.get(variable)), lane, Span.NONE);
    }

    private List<Statement> passes(Expr lane, Variable busy) {
        List<Statement> out = new ArrayList<>();
        Map<Variable, Expr> values = new HashMap<>();
        arrays.keySet().forEach(variable -> values.put(variable, named(variable, load(variable, lane), out)));
        Map<Variable, Expr> start = Map.copyOf(values);
        Variable goesOn = new Variable("goesOn", Type.Scalar.INTEGER);
        Expr soFar = Expr.Constant.of(1);
        for (int pass = 0; pass < PASSES; pass++) {
            evaluate(loop.head(), values, out);
            Expr test = asBit(Trees.substitute(loop.condition(), values));
            soFar = named(goesOn, pass == 0 ? test : bits(Primitive.BIT_AND, soFar, test), out);
            evaluate(loop.body(), values, out);
        }
        for (Variable variable : carried) {
            Expr kept = Exprs.choose(
                    Exprs.equal(soFar, Expr.Constant.of(0)),
                    Trees.substitute(variable, start),
                    Trees.substitute(variable, values));
            out.add(new Statement.Store(Objects.requireNonNull(arrays.get(variable)), lane, kept));
        }
        out.add(new Statement.Assign(busy, Exprs.add(busy, soFar)));
        return out;
    }

    /** A test as 1 or 0, in which a compiler finds no reason to branch. */
    private static Expr asBit(Expr test) {
        if (test instanceof Expr.Apply both && (Exprs.is(both, Primitive.AND) || Exprs.is(both, Primitive.OR))) {
            Primitive join = Exprs.is(both, Primitive.AND) ? Primitive.BIT_AND : Primitive.BIT_OR;
            return bits(join, asBit(both.operand(0)), asBit(both.operand(1)));
        }
        return Exprs.choose(test, Expr.Constant.of(1), Expr.Constant.of(0));
    }

    private static Expr bits(Primitive join, Expr left, Expr right) {
        return Expr.Apply.of(join, Type.Scalar.INTEGER, left, right);
    }

    /** Gives each value that lets and assignments make a name of its own. */
    private static void evaluate(List<Statement> steps, Map<Variable, Expr> values, List<Statement> out) {
        for (Statement step : steps) {
            Variable target = step instanceof Statement.Let let ? let.target() : ((Statement.Assign) step).target();
            values.put(
                    target,
                    named(target, Trees.substitute(Trees.expressions(step).get(0), values), out));
        }
    }

    private static Expr named(Variable like, Expr value, List<Statement> out) {
        if (!(value instanceof Expr.Apply)) {
            return value;
        }
        Variable variable = new Variable(like.name(), like.type());
        out.add(new Statement.Let(variable, value));
        return variable;
    }
}
