package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** A counted loop that holds no loop or call and only computes and stores scalars, with what stays the same in it. */
final class InnerLoop {
    /** Fewer iterations do not pay for starting the loop over them so often. */
    private static final int FEWEST_TO_SWAP = 16;

    private final Statement.For loop;
    private final Set<Variable> varying;
    private final Set<Variable> stored = new HashSet<>();

    InnerLoop(Statement.For loop) {
        this.loop = loop;
        this.varying = Trees.varyingIn(loop);
        Trees.statements(loop.body()).forEach(statement -> {
            if (statement instanceof Statement.Store store) {
                stored.addAll(arraysOf(store.array()));
            }
        });
    }

    /** Applies a pass to a counted loop, once its bounds and its body are in their simplest form. */
    static List<Statement> rewrite(Statement.For loop, Function<InnerLoop, List<Statement>> pass) {
        List<Statement> before = new ArrayList<>();
        InnerLoop simplified = new InnerLoop(loop).simplified(before);
        List<Statement> result = pass.apply(simplified);
        if (result.equals(List.of(simplified.loop))) {
            return List.of(loop);
        }
        before.addAll(result);
        return before;
    }

    static boolean isCounted(Statement.For loop) {
        return loop.step() == 1 && loop.index().type() == Type.Scalar.INTEGER;
    }

    static boolean isScalarWork(List<Statement> statements) {
        return Trees.statements(statements).allMatch(InnerLoop::isScalarWork)
                && Trees.subexpressions(statements).allMatch(InnerLoop::onlyReads);
    }

    /** The same, but that counted loops may be among the statements. */
    static boolean isScalarWorkInLoops(List<Statement> statements) {
        return Trees.statements(statements)
                        .allMatch(statement -> statement instanceof Statement.For || isScalarWork(statement))
                && Trees.subexpressions(statements).allMatch(InnerLoop::onlyReads);
    }

    private static boolean isScalarWork(Statement statement) {
        if (statement instanceof Statement.Store store) {
            return store.value().type() instanceof Type.Scalar
                    && !(store.array().type() instanceof Type.Buffer);
        } else if (statement instanceof Statement.Assign assign) {
            return assign.target().type() instanceof Type.Scalar;
        }
        return statement instanceof Statement.Let
                || statement instanceof Statement.Declare
                || statement instanceof Statement.If
                || statement instanceof Statement.Comment;
    }

    private static boolean onlyReads(Expr part) {
        if (part instanceof Expr.Apply apply) {
            return apply.operation() instanceof Primitive primitive
                    && !(primitive.constructs() && Exprs.isCounted(apply.type()))
                    && !primitive.hasEffect();
        }
        return part instanceof Variable ? !(part.type() instanceof Type.Buffer) : part.type() instanceof Type.Scalar;
    }

    /** Names the bounds, moves harmless invariants out, and writes out the variables that follow from the index. */
    private InnerLoop simplified(List<Statement> before) {
        Expr low = settled(loop.low(), "Low", before);
        Expr high = settled(loop.high(), "High", before);
        List<Statement> body = simplify(loop.body(), new HashMap<>(), before);
        return new InnerLoop(new Statement.For(loop.index(), low, high, 1, body));
    }

    private List<Statement> simplify(List<Statement> block, Map<Variable, Expr> known, List<Statement> before) {
        List<Statement> kept = new ArrayList<>();
        for (Statement original : block) {
            Statement statement = Rewrite.expressions(original, held -> Trees.substitute(held, known));
            if (statement instanceof Statement.Let let && isSteady(let.value())) {
                before.add(let);
                varying.remove(let.target());
            } else if (statement instanceof Statement.Let let
                    && Trees.subexpressions(let.value()).count() <= 40
                    && (offset(let.value()).isPresent()
                            || Cuts.of(let.value(), this).isPresent())) {
                known.put(let.target(), let.value());
            } else {
                kept.add(Rewrite.blocks(statement, inner -> simplify(inner, known, before)));
            }
        }
        return kept;
    }

    private Expr settled(Expr bound, String suffix, List<Statement> before) {
        if (isSteady(bound) && Trees.subexpressions(bound).count() <= 3) {
            return bound;
        }
        Variable named = new Variable(loop.index().name() + suffix, bound.type());
        before.add(new Statement.Let(named, bound));
        return named;
    }

    /** Whether an expression has one value throughout the loop, if it has a value at all. */
    boolean isInvariant(Expr expression) {
        return !Trees.reads(expression, varying)
                && Trees.subexpressions(expression)
                        .noneMatch(part -> part instanceof Expr.Apply read
                                && Exprs.is(read, Primitive.ELEMENT)
                                && read.type() instanceof Type.Scalar
                                && isStored(read.operand(0)));
    }

    /** Whether an expression is invariant and may be evaluated before the loop. */
    boolean isSteady(Expr expression) {
        return Exprs.isHarmless(expression) && isInvariant(expression);
    }

    /** Whether the loop has enough iterations, at run time, to be made the inner one. */
    Expr isLong() {
        return Exprs.and(
                Exprs.less(low(), high()),
                Exprs.lessEqual(Expr.Constant.of(FEWEST_TO_SWAP - 1), Exprs.subtract(high(), low())));
    }

    /** Whether an expression is an element that moves along one row with the index. */
    boolean readsAlongRow(Expr part) {
        return part instanceof Expr.Apply element
                && Exprs.is(element, Primitive.ELEMENT)
                && isInvariant(element.operand(0))
                && offset(element.operand(1)).isPresent();
    }

    boolean isStored(Expr array) {
        return !Collections.disjoint(stored, arraysOf(array));
    }

    private static Set<Variable> arraysOf(Expr array) {
        Set<Variable> arrays = Trees.free(array);
        arrays.removeIf(variable -> !Exprs.isCounted(variable.type()));
        return arrays;
    }

    /** The steady d for which an expression is the index plus d, as integers wrap. */
    Optional<Expr> offset(Expr expression) {
        if (expression.equals(index())) {
            return Optional.of(Expr.Constant.of(0));
        } else if (expression instanceof Expr.Apply sum && Exprs.is(sum, Primitive.ADD)) {
            int steady = isSteady(sum.operand(1)) ? 1 : 0;
            return offset(sum.operand(1 - steady))
                    .filter(any -> isSteady(sum.operand(steady)))
                    .map(rest -> Exprs.add(rest, sum.operand(steady)));
        } else if (expression instanceof Expr.Apply difference
                && Exprs.is(difference, Primitive.SUBTRACT)
                && isSteady(difference.operand(1))) {
            return offset(difference.operand(0)).map(rest -> Exprs.subtract(rest, difference.operand(1)));
        }
        return Optional.empty();
    }

    Statement.For loop() {
        return loop;
    }

    /** A loop of its own over part of the range. */
    Statement.For copy(Expr low, Expr high, List<Statement> body) {
        return (Statement.For) Rewrite.copy(List.of(new Statement.For(index(), low, high, 1, body)))
                .get(0);
    }

    Variable index() {
        return loop.index();
    }

    Expr low() {
        return loop.low();
    }

    Expr high() {
        return loop.high();
    }

    List<Statement> body() {
        return loop.body();
    }
}
