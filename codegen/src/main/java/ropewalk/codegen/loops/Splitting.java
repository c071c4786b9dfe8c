package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Takes a loop's range in runs, in each of which the tests on the index have one outcome and {@code mod(i + d, n)} does
 * not wrap. Each outcome gets a loop without the tests. The cuts between runs are put in order at run time, so nothing
 * has to be proved about them.
 */
final class Splitting {
    /** A smaller modulus makes runs too short to pay for themselves. */
    private static final int SMALLEST_MODULUS = 16;
    /** The versions of a loop together have at most about this many operations. */
    private static final int GROWTH = 800;

    private static final int MOST_VERSIONS = 8;

    private final InnerLoop loop;
    private final Function<InnerLoop, List<Statement>> pass;
    private final Variable first;
    private final Variable last;
    private final Set<Expr> cuts = new LinkedHashSet<>();
    private final Map<Expr, Variable> wraps = new HashMap<>();
    private final List<Statement> wrapping = new ArrayList<>();
    private final Set<Expr> assumptions = new LinkedHashSet<>();

    private Splitting(InnerLoop loop, Function<InnerLoop, List<Statement>> pass) {
        this.loop = loop;
        this.pass = pass;
        this.first = new Variable(loop.index().name() + "Start", Type.Scalar.INTEGER);
        this.last = new Variable(loop.index().name() + "End", Type.Scalar.INTEGER);
    }

    /** Each loop without tests goes through {@code pass}. */
    static List<Statement> apply(InnerLoop loop, Function<InnerLoop, List<Statement>> pass) {
        return new Splitting(loop, pass).split();
    }

    private List<Statement> split() {
        List<Statement> body = Rewrite.allExpressions(loop.body(), held -> Rewrite.bottomUp(held, this::unwrap));
        long size = Math.max(1, Trees.subexpressions(body).count());
        Version versions = versions(body, (int) Math.min(MOST_VERSIONS, GROWTH / size));
        if (cuts.isEmpty()) {
            return versions instanceof Version.Leaf ? pass.apply(loop) : emit(versions, loop.low(), loop.high());
        }
        List<Statement> runs = runs(emit(versions, first, last));
        Expr assumed = assumptions.stream().reduce(Exprs.TRUE, Exprs::and);
        return assumed.equals(Exprs.TRUE) ? runs : List.of(new Statement.If(assumed, runs, List.of(loop.loop())));
    }

    /** Within a run, {@code mod(i + d, n)} is the index plus a constant. */
    private Expr unwrap(Expr part) {
        if (!(part instanceof Expr.Apply mod) || !Exprs.is(mod, Primitive.MODULO) || !loop.isSteady(mod.operand(1))) {
            return part;
        }
        Expr modulus = mod.operand(1);
        Expr large = Exprs.lessEqual(Expr.Constant.of(SMALLEST_MODULUS), modulus);
        Optional<Expr> offset = loop.offset(mod.operand(0));
        if (offset.isEmpty() || large.equals(Exprs.FALSE) || Trees.reads(mod, Set.copyOf(wraps.values()))) {
            return part;
        }
        Variable wrap = wraps.computeIfAbsent(Exprs.withoutSpans(mod), any -> {
            Variable added = new Variable("wrap", Type.Scalar.INTEGER);
            wrapping.add(new Statement.Let(added, Exprs.subtract(atIndex(mod, first), first)));
            assumptions.add(Exprs.withoutSpans(large));
            cutAfter(Exprs.subtract(Exprs.add(modulus, -1), added));
            cutAfter(Cuts.overflow(offset.get()));
            return added;
        });
        return Exprs.add(loop.index(), wrap);
    }

    private Expr atIndex(Expr expression, Expr index) {
        return Trees.substitute(expression, Map.of(loop.index(), index));
    }

    private void cutAfter(Expr index) {
        if (!Exprs.same(index, Exprs.add(loop.low(), -1))
                && !Exprs.same(index, loop.high())
                && !index.equals(Expr.Constant.of(Integer.MAX_VALUE))) {
            cuts.add(Exprs.withoutSpans(index));
        }
    }

    private sealed interface Version {
        record Leaf(List<Statement> body) implements Version {}

        record Fork(Expr condition, Version then, Version otherwise) implements Version {}
    }

    private Version versions(List<Statement> body, int allowed) {
        Optional<Expr> found = conditions(body)
                .filter(condition -> Cuts.of(condition, loop).isPresent())
                .findFirst();
        if (found.isEmpty() || allowed < 2) {
            return new Version.Leaf(body);
        }
        Expr condition = found.get();
        Cuts.of(condition, loop).orElseThrow().forEach(this::cutAfter);
        return new Version.Fork(
                condition,
                versions(assuming(body, condition, true), allowed / 2),
                versions(assuming(body, condition, false), allowed / 2));
    }

    private static Stream<Expr> conditions(List<Statement> body) {
        return Stream.concat(
                Trees.statements(body)
                        .filter(Statement.If.class::isInstance)
                        .map(choice -> ((Statement.If) choice).condition()),
                Trees.subexpressions(body)
                        .filter(part -> Exprs.is(part, Primitive.CHOOSE))
                        .map(choice -> ((Expr.Apply) choice).operand(0)));
    }

    private static List<Statement> assuming(List<Statement> body, Expr condition, boolean holds) {
        List<Statement> chosen = Rewrite.allExpressions(
                body,
                held -> Rewrite.bottomUp(
                        held,
                        part -> part instanceof Expr.Apply choice
                                        && Exprs.is(choice, Primitive.CHOOSE)
                                        && Exprs.same(choice.operand(0), condition)
                                ? choice.operand(holds ? 1 : 2)
                                : part));
        return singlyAssigned(Rewrite.statements(
                chosen,
                statement -> statement instanceof Statement.If choice && Exprs.same(choice.condition(), condition)
                        ? (holds ? choice.then() : choice.otherwise())
                        : List.of(statement)));
    }

    /** The result of an if that has lost an arm is an ordinary value. */
    private static List<Statement> singlyAssigned(List<Statement> body) {
        List<Statement> simpler = new ArrayList<>(body);
        for (int at = simpler.size() - 1; at >= 0; at--) {
            if (simpler.get(at) instanceof Statement.Assign assign
                    && simpler.contains(new Statement.Declare(assign.target()))
                    && Trees.statements(simpler)
                                    .filter(other -> other instanceof Statement.Assign second
                                            && second.target().equals(assign.target()))
                                    .count()
                            == 1) {
                simpler.set(at, new Statement.Let(assign.target(), assign.value()));
                simpler.remove(new Statement.Declare(assign.target()));
            }
        }
        return simpler;
    }

    private List<Statement> emit(Version version, Expr low, Expr high) {
        if (version instanceof Version.Fork fork) {
            return List.of(new Statement.If(
                    atIndex(fork.condition(), low), emit(fork.then(), low, high), emit(fork.otherwise(), low, high)));
        }
        List<Statement> body = ((Version.Leaf) version).body();
        return changesNothing(body) ? List.of() : InnerLoop.rewrite(loop.copy(low, high, body), pass);
    }

    /** Whether a body only names an element, and stores it where it already is. */
    private static boolean changesNothing(List<Statement> body) {
        Map<Variable, Expr> known = new HashMap<>();
        Set<Expr> read = new HashSet<>();
        for (Statement statement : body) {
            if (statement instanceof Statement.Let let
                    && (let.value() instanceof Variable || Exprs.is(let.value(), Primitive.ELEMENT))) {
                Expr value = Exprs.withoutSpans(Trees.substitute(let.value(), known));
                known.put(let.target(), value);
                read.add(value);
            } else if (statement instanceof Statement.Store store
                    && Exprs.same(
                            Trees.substitute(store.value(), known),
                            Exprs.element(store.array(), store.index(), Span.NONE))) {
                read.remove(Exprs.withoutSpans(Trees.substitute(store.value(), known)));
            } else {
                return false;
            }
        }
        return read.isEmpty();
    }

    /** The next index is a long, as it may be one past the largest integer. */
    private List<Statement> runs(List<Statement> work) {
        Variable next = new Variable(loop.index().name() + "Next", Type.Scalar.LONG);
        List<Statement> run = new ArrayList<>();
        run.add(new Statement.Let(first, Exprs.cast(next, Type.Scalar.INTEGER)));
        run.addAll(wrapping);
        run.add(new Statement.Declare(last));
        run.add(new Statement.Assign(last, loop.high()));
        for (Expr point : cuts) {
            Expr cut = point;
            if (Trees.subexpressions(point).count() > 3) {
                Variable named = new Variable("cut", Type.Scalar.INTEGER);
                run.add(new Statement.Let(named, point));
                cut = named;
            }
            Expr within = Exprs.and(Exprs.lessEqual(first, cut), Exprs.less(cut, last));
            run.add(new Statement.Assign(last, Exprs.choose(within, cut, last)));
        }
        run.addAll(work);
        run.add(new Statement.Assign(next, Exprs.add(Exprs.cast(last, Type.Scalar.LONG), 1)));
        String index = loop.index().name();
        return List.of(
                new Statement.Comment(
                        "Take " + index + " in runs, within which its tests and wrap-arounds do not change.",
                        Span.NONE),
                new Statement.Declare(next),
                new Statement.Assign(next, Exprs.cast(loop.low(), Type.Scalar.LONG)),
                new Statement.While(List.of(), Exprs.lessEqual(next, loop.high()), run, Span.NONE));
    }
}
