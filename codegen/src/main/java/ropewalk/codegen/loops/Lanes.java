package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
 * Runs the inner loops of many iterations in the lanes of vector instructions. What varies between them is kept in short
 * arrays, and what does not is computed once. If the loop's test varies, all lanes make several passes regardless, and
 * each keeps the outcome if its test held before every one. Once few go on, each finishes alone from what it last kept.
 */
final class Lanes {
    private static final int LANES = 128;
    private static final int FEWEST_BUSY = 12;
    private static final int PASSES = 16;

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
    private final Pass pass;
    private final @Nullable Watch watch;
    private final int passesAtOnce;

    /** What a pass makes of each variable that it changes in the lanes. */
    private final Map<Variable, Expr> changes = new LinkedHashMap<>();

    private final Map<Variable, Variable> working = new LinkedHashMap<>();
    private final Map<Variable, Variable> kept = new LinkedHashMap<>();
    private final List<Statement> storage = new ArrayList<>();

    private Lanes(Chain chain, Pass pass, @Nullable Watch watch, int passesAtOnce) {
        this.passesAtOnce = passesAtOnce;
        this.chain = chain;
        this.pass = pass;
        this.watch = watch;
        pass.carried().stream().filter(pass::varies).forEach(carried -> changes.put(carried, pass.next(carried)));
        if (watch != null) {
            changes.put(watch.worst(), watch.next());
        }
    }

    /** The lanes are for a range that has {@link InnerLoop#isLong many} iterations. */
    static Optional<List<Statement>> apply(Chain chain, Operands operands) {
        return Pass.of(chain, 1)
                .flatMap(pass -> pass.test(true).equals(Exprs.TRUE)
                        ? Optional.of(new Lanes(chain, pass, null, 1))
                        : watched(chain, operands))
                .filter(lanes -> lanes.isLegal() && lanes.pays(operands))
                .map(Lanes::statements);
    }

    /** HotSpot vectorises only a short loop, while C gains by keeping several passes in registers. */
    private static Optional<Lanes> watched(Chain chain, Operands operands) {
        int atOnce = operands == Operands.LINED_UP ? 1 : 2;
        return Pass.of(chain, atOnce)
                .flatMap(pass ->
                        Watch.of(pass.test(true), operands).map(watch -> new Lanes(chain, pass, watch, atOnce)));
    }

    /** The lets of a pass, then the values that it leaves. */
    private List<Statement> work() {
        List<Statement> work = new ArrayList<>(pass.varyingLets());
        changes.values().forEach(next -> work.add(new Statement.Perform(next)));
        return work;
    }

    private Set<Variable> inLanes() {
        Set<Variable> all = new LinkedHashSet<>(changes.keySet());
        Trees.free(work()).stream().filter(pass::varies).forEach(all::add);
        return all;
    }

    /** Under a watch, passes are made that the program does not make, so nothing in one may fault. */
    private boolean isLegal() {
        return Stream.concat(inLanes().stream(), pass.carried().stream())
                        .allMatch(used -> used.type() == Type.Scalar.INTEGER || Exprs.isFloating(used.type()))
                && Trees.expressions(chain.inner()).stream()
                        .allMatch(held -> chain.inner() instanceof Statement.While
                                || chain.outer().isSteady(held))
                && Trees.subexpressions(work()).noneMatch(Lanes::mayFault)
                && (watch == null
                        || Trees.subexpressions(List.of(chain.inner())).noneMatch(Lanes::mayFault));
    }

    private static boolean mayFault(Expr part) {
        return !Exprs.isHarmless(part);
    }

    /** A compiler takes a counted loop over integers in vector instructions as it is. HotSpot needs one type. */
    private boolean pays(Operands operands) {
        Set<Type> types = Trees.subexpressions(work()).map(Expr::type).collect(Collectors.toSet());
        return pass.carried().stream()
                        .anyMatch(carried -> pass.varies(carried)
                                && (chain.inner() instanceof Statement.While || Exprs.isFloating(carried.type())))
                && (operands == Operands.AS_THEY_LIE || types.size() == 1)
                && Trees.subexpressions(work())
                        .allMatch(part -> !(part instanceof Expr.Apply apply)
                                || (apply.operation() instanceof Primitive primitive
                                        && (Vectors.isArithmetic(primitive)
                                                || BESIDES_ARITHMETIC.contains(primitive))));
    }

    private List<Statement> statements() {
        InnerLoop outer = chain.outer();
        storage.add(new Statement.Comment(
                "Take " + outer.index().name() + " " + LANES + " at a time, with their inner loops in vector lanes.",
                Span.NONE));
        inLanes().forEach(variable -> working.put(variable, buffer(variable, "Lanes")));
        if (watch != null) {
            pass.carried().forEach(variable -> kept.put(variable, buffer(variable, "Kept")));
        }
        storage.add(Strips.tiles(outer.index().name(), outer.low(), outer.high(), LANES, this::group));
        return Rewrite.copy(storage);
    }

    private Variable buffer(Variable like, String suffix) {
        Variable array = new Variable(like.name() + suffix + "Array", new Type.ArrayOf(like.type()));
        Variable buffer = new Variable(like.name() + suffix, new Type.Buffer((Type.Scalar) like.type()));
        storage.add(new Statement.Let(
                array,
                Expr.Apply.of(Primitive.ALLOCATE, array.type(), Expr.Constant.of(0), Expr.Constant.of(LANES - 1))));
        storage.add(new Statement.Let(buffer, Expr.Apply.of(Primitive.BUFFER, buffer.type(), array)));
        return buffer;
    }

    private List<Statement> group(Variable first, Variable last) {
        Variable lastLane = new Variable("lastLane", Type.Scalar.INTEGER);
        Map<Variable, Variable> common = new LinkedHashMap<>();
        List<Statement> group = new ArrayList<>();
        group.add(new Statement.Let(lastLane, Exprs.subtract(last, first)));
        group.add(overIterations(first, lastLane, this::start));
        pass.uniformStarts().forEach((variable, start) -> {
            Variable shared = new Variable(variable.name() + "OfAll", variable.type());
            common.put(variable, shared);
            group.addAll(List.of(new Statement.Declare(shared), new Statement.Assign(shared, start)));
        });
        group.addAll(Rewrite.rename(watch == null ? List.of(inStep(lastLane)) : ahead(lastLane, watch), common));
        group.add(overIterations(first, lastLane, lane -> finish(lane, common)));
        return group;
    }

    private List<Statement> start(Variable lane) {
        List<Statement> start = new ArrayList<>(chain.prefix());
        working.forEach((variable, buffer) -> start.add(new Statement.Store(
                buffer, lane, watch != null && variable.equals(watch.worst()) ? watch.start() : variable)));
        kept.forEach((variable, buffer) -> start.add(new Statement.Store(buffer, lane, variable)));
        return start;
    }

    private List<Statement> finish(Variable lane, Map<Variable, Variable> common) {
        List<Statement> finish = new ArrayList<>(chain.prefix());
        for (Variable variable : pass.carried()) {
            Variable shared = watch == null ? common.get(variable) : null;
            finish.add(new Statement.Assign(
                    variable, shared != null ? shared : load(watch == null ? working : kept, variable, lane)));
        }
        if (watch != null) {
            finish.add(chain.inner());
        }
        finish.addAll(chain.suffix());
        return finish;
    }

    /** The inner loop itself, for all lanes at once. */
    private Statement inStep(Variable lastLane) {
        return chain.inner() instanceof Statement.For loop
                ? new Statement.For(loop.index(), loop.low(), loop.high(), loop.step(), onePass(lastLane))
                : new Statement.While(pass.uniformHead(), pass.test(false), onePass(lastLane), Span.NONE);
    }

    private List<Statement> ahead(Variable lastLane, Watch watched) {
        Variable busy = new Variable("busy", Type.Scalar.INTEGER);
        Variable passes = new Variable("passes", Type.Scalar.INTEGER);
        Expr goesOn = Exprs.less(passes, Expr.Constant.of(PASSES));
        List<Statement> counted = onePass(lastLane);
        counted.add(new Statement.Assign(passes, Exprs.add(passes, passesAtOnce)));
        List<Statement> sweep = List.of(
                new Statement.Declare(passes),
                new Statement.Assign(passes, Expr.Constant.of(0)),
                new Statement.While(pass.uniformHead(), Exprs.and(goesOn, pass.test(false)), counted, Span.NONE),
                new Statement.Assign(busy, Expr.Constant.of(0)),
                overLanes(lastLane, lane -> List.of(keep(lane, watched, busy))),
                new Statement.Assign(busy, Exprs.choose(goesOn, Expr.Constant.of(0), busy)));
        return List.of(
                new Statement.Declare(busy),
                new Statement.Assign(busy, Exprs.add(lastLane, 1)),
                new Statement.While(List.of(), Exprs.lessEqual(Expr.Constant.of(FEWEST_BUSY), busy), sweep, Span.NONE));
    }

    private Statement keep(Variable lane, Watch watched, Variable busy) {
        List<Statement> keeping = new ArrayList<>();
        kept.forEach((variable, buffer) -> keeping.add(
                new Statement.Store(buffer, lane, pass.varies(variable) ? load(working, variable, lane) : variable)));
        keeping.add(new Statement.Assign(busy, Exprs.add(busy, 1)));
        return new Statement.If(watched.isGood(load(working, watched.worst(), lane)), keeping, List.of());
    }

    private List<Statement> onePass(Variable lastLane) {
        List<Statement> statements = new ArrayList<>(pass.uniformBody());
        statements.add(overLanes(lastLane, lane -> {
            List<Statement> body = new ArrayList<>();
            working.keySet().forEach(variable -> body.add(new Statement.Let(variable, load(working, variable, lane))));
            body.addAll(pass.varyingLets());
            changes.forEach((variable, next) ->
                    body.add(new Statement.Store(Objects.requireNonNull(working.get(variable)), lane, next)));
            return body;
        }));
        pass.uniformStarts()
                .keySet()
                .forEach(variable -> statements.add(new Statement.Assign(variable, pass.next(variable))));
        return statements;
    }

    private Statement overIterations(Variable first, Variable lastLane, Function<Variable, List<Statement>> body) {
        return overLanes(lastLane, lane -> {
            List<Statement> statements = new ArrayList<>(body.apply(lane));
            statements.add(0, new Statement.Let(chain.outer().index(), Exprs.add(first, lane)));
            return statements;
        });
    }

    private static Statement overLanes(Variable lastLane, Function<Variable, List<Statement>> body) {
        Variable lane = new Variable("lane", Type.Scalar.INTEGER);
        return Rewrite.copy(List.of(new Statement.For(lane, Expr.Constant.of(0), lastLane, 1, body.apply(lane))))
                .get(0);
    }

    private static Expr load(Map<Variable, Variable> buffers, Variable variable, Variable lane) {
        return Expr.Apply.of(Primitive.LOAD, variable.type(), Objects.requireNonNull(buffers.get(variable)), lane);
    }
}
